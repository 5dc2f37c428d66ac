if(NOT TIMING_MPI)
  return()
endif()

set(sources scale.cpp ../../mpi_reduce/reduce.cpp ../../mpi_reduce/transport.cpp)
set(libraries timing timing_hdf5 timing_profile fmt::fmt)
add_executable(bench_scale ${sources} real.cpp)
target_link_libraries(bench_scale PRIVATE ${libraries} MPI::MPI_CXX)

# The same under SimGrid's SMPI, with all ranks in one process.
find_library(SIMGRID_LIBRARY simgrid)
find_path(SMPI_INCLUDE_DIR smpi.h PATH_SUFFIXES smpi)
add_feature_info(SimGrid SIMGRID_LIBRARY "simulated ranks in the benchmarks")
if(SIMGRID_LIBRARY AND SMPI_INCLUDE_DIR)
  add_executable(bench_scale_simulated ${sources} simulated.cpp simulated_heap.cpp)
  target_include_directories(bench_scale_simulated SYSTEM PRIVATE "${SMPI_INCLUDE_DIR}")
  target_compile_definitions(bench_scale_simulated PRIVATE SMPI_NO_OVERRIDE_MALLOC
    CLUSTER="${CMAKE_CURRENT_SOURCE_DIR}/cluster.xml")
  target_link_libraries(bench_scale_simulated PRIVATE ${libraries} "${SIMGRID_LIBRARY}")
endif()
