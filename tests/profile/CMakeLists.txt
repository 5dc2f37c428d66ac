timing_test(profile)
