timing_test(hdf5 timing_hdf5)
