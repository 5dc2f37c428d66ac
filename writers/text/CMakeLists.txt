timing_part(timing_text timing_analysis timing_profile fmt::fmt)
