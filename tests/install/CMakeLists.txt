if(NOT TIMING_MPI OR NOT TIMING_FORTRAN OR TIMING_SANITIZE)
  return()
endif()

# Never built: this tells the linter how the programs compile.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/main.c consumer/main.cpp)
target_link_libraries(consumer_sources PRIVATE timing_headers MPI::MPI_CXX MPI::MPI_C)

option(TIMING_SLOW_TESTS "Also run the tests that build the project again" OFF)
set(routes moved tarball)
if(EXISTS /etc/debian_version)
  list(APPEND routes deb)
endif()
find_program(MODULECMD modulecmd)
if(MODULECMD)
  list(APPEND routes module)
endif()
if(TIMING_SLOW_TESTS)
  list(APPEND routes fetch without_mpi)
endif()

foreach(route IN LISTS routes)
  add_test(NAME install_${route} COMMAND "${CMAKE_COMMAND}" -E env
    "SOURCE=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}" "LIBDIR=${CMAKE_INSTALL_LIBDIR}"
    "GENERATOR=${CMAKE_GENERATOR}" "MPIEXEC=${MPIEXEC_EXECUTABLE}" "MPICC=${MPI_C_COMPILER}"
    "MPICXX=${MPI_CXX_COMPILER}" "MPIFORT=${MPI_Fortran_COMPILER}" "MODULECMD=${MODULECMD}"
    "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${route})
  # They all write the build's list of installed files.
  set_tests_properties(install_${route} PROPERTIES RESOURCE_LOCK install TIMEOUT 1800)
endforeach()
