timing_test(cli timing_hdf5)
add_dependencies(test_cli timing-summary)
