timing_part(timing_profile)
