# No adapter links MPI. Each wraps MPI_Init, and loads libtiming_mpi from there.
set(shared "${CMAKE_CURRENT_LIST_DIR}")

add_library(timing_adapter_parts STATIC
  "${shared}/loaded.cpp" "${shared}/mpi_link.cpp" "${shared}/report.cpp")
target_compile_definitions(timing_adapter_parts PRIVATE
  TIMING_MPI_LIBRARY="libtiming_mpi.so.${PROJECT_VERSION_MAJOR}")
target_link_libraries(timing_adapter_parts PUBLIC timing timing_text timing_files ${CMAKE_DL_LIBS})
set_target_properties(timing_adapter_parts PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_library(timing_adapter_init OBJECT "${shared}/mpi_init.cpp")
target_link_libraries(timing_adapter_init PRIVATE timing_headers)

if(TIMING_FORTRAN)
  add_library(timing_adapter_units OBJECT "${shared}/write_line.f90")
endif()

if(TIMING_MPI)
  add_library(timing_adapter_calls OBJECT "${shared}/mpi/calls.cpp")
  target_link_libraries(timing_adapter_calls PRIVATE timing_headers fmt::fmt MPI::MPI_C)
  target_compile_definitions(timing_adapter_calls PRIVATE MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)
  target_sources(timing_mpi PRIVATE $<TARGET_OBJECTS:timing_adapter_calls>)
  add_dependencies(timing_mpi timing_adapter_calls)
endif()

# timing_adapter(<name> <sources>...): libtiming_<name>.so, with the C++ files of this folder.
function(timing_adapter name)
  timing_sources(sources)
  timing_shared_library(timing_${name} ${name} ${sources} ${ARGN})
  target_link_libraries(timing_${name} PRIVATE timing_adapter_init timing_adapter_parts)
  # With RUNPATH, a preloaded adapter would bring in the system's C++ library ahead of a newer one
  # that the program's RPATH names.
  target_link_options(timing_${name} PRIVATE
    LINKER:--disable-new-dtags LINKER:--as-needed LINKER:-Bsymbolic-functions)
  if(TIMING_MPI)
    add_dependencies(timing_${name} timing_mpi)
  endif()
endfunction()
