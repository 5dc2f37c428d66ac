timing_part(test_support timing_profile doctest::doctest fmt::fmt)
target_compile_definitions(test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  TIMING_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  TIMING_BIN_DIR="${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}"
  TIMING_LIB_DIR="${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}"
  TIMING_TEST_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
if(TIMING_MPI)
  target_compile_definitions(test_support PUBLIC TIMING_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
