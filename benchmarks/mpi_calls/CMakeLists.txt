if(TIMING_MPI)
  # The contenders all define MPI_Send, so they are loaded and not linked.
  add_executable(bench_mpi_calls ping_pong.cpp)
  target_link_libraries(bench_mpi_calls PRIVATE MPI::MPI_CXX fmt::fmt ${CMAKE_DL_LIBS})
  target_compile_definitions(bench_mpi_calls PRIVATE
    TIMING_LIBRARY="$<TARGET_FILE:timing_mpi_calls>")
  add_dependencies(bench_mpi_calls timing_mpi_calls)
  if(GPTL_LIBRARY)
    target_compile_definitions(bench_mpi_calls PRIVATE GPTL_LIBRARY="${GPTL_LIBRARY}")
  endif()
  if(caliper_FOUND)
    target_compile_definitions(bench_mpi_calls PRIVATE CALIPER_LIBRARY="$<TARGET_FILE:caliper>")
  endif()
endif()
