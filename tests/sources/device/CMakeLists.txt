timing_test(real_gpu timing::timing Threads::Threads ${CMAKE_DL_LIBS})
set_tests_properties(real_gpu PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: this machine has no"
  ENVIRONMENT "TIMING_OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/real_gpu.h5")
