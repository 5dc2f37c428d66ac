if(NOT TIMING_MPI)
  return()
endif()
timing_test(mpi_calls timing_hdf5 timing_analysis)
add_dependencies(test_mpi_calls timing-summary)

function(mpi_calls_program name source)
  add_executable(${name} programs/${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(test_mpi_calls ${name})
endfunction()

add_library(simulated_waiting SHARED programs/simulated_waiting.cpp)
target_link_libraries(simulated_waiting PRIVATE MPI::MPI_CXX)
set_target_properties(simulated_waiting PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

mpi_calls_program(calls_from_c calls.cpp
  timing::mpi_calls MPI::MPI_CXX Threads::Threads ${CMAKE_DL_LIBS})
mpi_calls_program(calls_imbalance imbalance.cpp
  timing::mpi timing::mpi_calls simulated_waiting MPI::MPI_CXX Threads::Threads)

if(TIMING_FORTRAN AND MPI_Fortran_FOUND)
  foreach(binding header module f08)
    mpi_calls_program(calls_from_${binding} calls.F90 timing::mpi_calls MPI::MPI_Fortran)
    target_compile_definitions(calls_from_${binding} PRIVATE BINDING_${binding})
    # mpif.h has constants that go unused, and no interfaces.
    target_compile_options(calls_from_${binding} PRIVATE -w)
  endforeach()
  add_library(calls_plug_in MODULE programs/plug_in.f90)
  target_link_libraries(calls_plug_in PRIVATE MPI::MPI_Fortran)
  set_target_properties(calls_plug_in PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(test_mpi_calls calls_plug_in)
  target_compile_definitions(test_mpi_calls PRIVATE
    HAVE_FORTRAN PLUG_IN="$<TARGET_FILE:calls_plug_in>")
endif()
