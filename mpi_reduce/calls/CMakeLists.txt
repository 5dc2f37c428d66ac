timing_sources(sources)
timing_shared_library(timing_mpi_calls mpi_calls ${sources})
target_compile_definitions(timing_mpi_calls PRIVATE MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)
target_link_libraries(timing_mpi_calls PUBLIC timing_mpi PRIVATE MPI::MPI_C ${CMAKE_DL_LIBS})
