timing_part(timing_analysis timing_profile fmt::fmt)
