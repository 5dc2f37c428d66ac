# What the adapters for annotations share.
timing_part(timing_ranges timing timing_profile)
