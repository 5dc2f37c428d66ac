if(TIMING_FORTRAN)
  add_executable(bench_adapters pairs.cpp)
  target_link_libraries(bench_adapters PRIVATE bench_harness timing::timing ${CMAKE_DL_LIBS})
  target_compile_definitions(bench_adapters PRIVATE
    TIMING_LIB_DIR="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
  add_dependencies(bench_adapters timing_qe timing_dbcsr timing_drhook timing_profiler)
endif()
