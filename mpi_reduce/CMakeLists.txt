timing_sources(sources)
add_library(timing_reduce OBJECT ${sources})
target_link_libraries(timing_reduce PRIVATE timing_headers fmt::fmt MPI::MPI_C)
target_compile_definitions(timing_reduce PRIVATE MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)

# Programs link MPI themselves, after this library.
timing_shared_library(timing_mpi mpi $<TARGET_OBJECTS:timing_reduce>)
target_link_libraries(timing_mpi PUBLIC timing
  PRIVATE timing_files timing_profile fmt::fmt MPI::MPI_C ${CMAKE_DL_LIBS})

add_library(timing_mpi_static STATIC $<TARGET_OBJECTS:timing_reduce>)
set_target_properties(timing_mpi_static PROPERTIES OUTPUT_NAME timing_mpi)
target_link_libraries(timing_mpi_static PUBLIC timing_static)
timing_export(timing_mpi_static mpi_static)

timing_add_subdirectories()
