cmake_minimum_required(VERSION 3.22)
project(libtiming VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Always-on timing for MPI programs")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(TimingOptions)
include(TimingTargets)

add_subdirectory(libtiming)
add_subdirectory(writers)
foreach(part output mpi_reduce adapters cli examples benchmarks)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()

if(TIMING_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
