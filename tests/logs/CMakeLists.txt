timing_test(logs timing_logs timing_hdf5)
add_dependencies(test_logs timing-summary)
