# Peers are linked where they are installed: add their prefixes to CMAKE_PREFIX_PATH.
find_path(GPTL_INCLUDE_DIR gptl.h)
find_library(GPTL_LIBRARY gptl)
find_package(caliper QUIET)
add_feature_info(GPTL GPTL_LIBRARY "a peer in the benchmarks")
add_feature_info(Caliper caliper_FOUND "a peer in the benchmarks")

add_library(bench_peers INTERFACE)
if(GPTL_LIBRARY AND GPTL_INCLUDE_DIR)
  target_include_directories(bench_peers SYSTEM INTERFACE "${GPTL_INCLUDE_DIR}")
  target_link_libraries(bench_peers INTERFACE "${GPTL_LIBRARY}")
  target_compile_definitions(bench_peers INTERFACE HAVE_GPTL)
endif()
if(caliper_FOUND)
  target_link_libraries(bench_peers INTERFACE caliper)
  target_compile_definitions(bench_peers INTERFACE HAVE_CALIPER)
endif()

add_library(bench_harness STATIC harness.cpp)
target_link_libraries(bench_harness PUBLIC fmt::fmt)

add_executable(bench_pairs pairs.cpp)
target_link_libraries(bench_pairs PRIVATE bench_harness timing::timing bench_peers Threads::Threads)
if(TIMING_FORTRAN)
  target_sources(bench_pairs PRIVATE replay.f90)
  target_link_libraries(bench_pairs PRIVATE timing::fortran)
  target_compile_definitions(bench_pairs PRIVATE HAVE_FORTRAN)
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
add_executable(bench_cpu_accuracy cpu_accuracy.cpp)
target_link_libraries(bench_cpu_accuracy PRIVATE timing::timing fmt::fmt OpenMP::OpenMP_CXX)

if(TIMING_MPI)
  add_executable(bench_finalize finalize.cpp)
  target_link_libraries(bench_finalize PRIVATE timing::mpi bench_peers fmt::fmt MPI::MPI_CXX)
endif()

add_executable(bench_snapshots snapshots.cpp)
target_link_libraries(bench_snapshots PRIVATE bench_harness timing::timing timing_snapshot)

add_executable(write_scale write_scale.cpp)
target_link_libraries(write_scale PRIVATE timing_hdf5 fmt::fmt)

timing_add_subdirectories()
