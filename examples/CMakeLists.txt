if(TIMING_EXAMPLES AND TIMING_MPI)
  add_executable(heat heat.cpp)
  target_link_libraries(heat PRIVATE timing::mpi MPI::MPI_CXX)
endif()
