cmake_minimum_required(VERSION 3.22...3.31)
project(libtiming VERSION 0.1.1 LANGUAGES C CXX
  DESCRIPTION "Always-on timing for MPI programs")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(TimingOptions)
include(TimingTargets)

add_subdirectory(libtiming/profile)
add_subdirectory(writers)
add_subdirectory(libtiming)
add_subdirectory(output)
if(TIMING_MPI)
  add_subdirectory(mpi_reduce)
endif()
add_subdirectory(adapters)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(packaging)

if(TIMING_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TIMING_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

feature_summary(WHAT ENABLED_FEATURES DISABLED_FEATURES)
