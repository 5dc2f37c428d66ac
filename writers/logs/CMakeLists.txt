timing_part(timing_logs timing_profile timing_text timing_analysis fmt::fmt)
