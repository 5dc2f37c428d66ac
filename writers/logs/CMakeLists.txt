timing_part(timing_logs timing_profile fmt::fmt)
