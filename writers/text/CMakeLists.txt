timing_part(timing_text timing_profile fmt::fmt)
