timing_part(timing_logs timing_profile timing_text fmt::fmt)
