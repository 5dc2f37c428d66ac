timing_test(annotations timing_hdf5)

# annotated_program(<name> <source> <libraries>...): also defines HAVE_<NAME> for the tests.
function(annotated_program name source)
  add_executable(${name} programs/${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(test_annotations ${name})
  string(TOUPPER ${name} macro)
  target_compile_definitions(test_annotations PRIVATE HAVE_${macro})
endfunction()

if(TARGET timing_nvtx)
  annotated_program(nvtx_client nvtx_client.cpp timing::timing Threads::Threads ${CMAKE_DL_LIBS})
  target_include_directories(nvtx_client SYSTEM PRIVATE "${TIMING_NVTX_INCLUDE_DIR}")
  add_dependencies(nvtx_client timing_nvtx)
endif()

# Debian has Kokkos as a part of Trilinos, whose CMake package wants all the other parts.
find_path(KOKKOS_INCLUDE_DIR Kokkos_Core.hpp PATH_SUFFIXES trilinos)
find_library(KOKKOS_LIBRARY NAMES kokkoscore trilinos_kokkoscore)
add_feature_info(Kokkos KOKKOS_LIBRARY "a client in the tests")
if(KOKKOS_INCLUDE_DIR AND KOKKOS_LIBRARY)
  annotated_program(kokkos_client kokkos_client.cpp "${KOKKOS_LIBRARY}" ${CMAKE_DL_LIBS})
  target_include_directories(kokkos_client SYSTEM PRIVATE "${KOKKOS_INCLUDE_DIR}")
  set_target_properties(kokkos_client PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET default)
  add_dependencies(kokkos_client timing_kokkos)
endif()

if(TIMING_MPI)
  annotated_program(gptl_client gptl_client.cpp timing::gptl MPI::MPI_CXX)
  if(TIMING_FORTRAN AND MPI_Fortran_FOUND)
    annotated_program(gptl_fortran gptl_client.f90 timing::gptl MPI::MPI_Fortran)
  endif()
endif()
