timing_part(timing_snapshot timing_files timing_profile fmt::fmt)
