timing_part(timing_files timing_profile fmt::fmt)
