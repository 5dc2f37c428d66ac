// The library's life between MPI_Init and MPI_Finalize.
#pragma once

#include <mpi.h>

#include "libtiming/record/private_api.hpp"
#include "libtiming/sources/clock.hpp"

namespace timing::mpi {

/// Arms the finalize hook for MPI_COMM_WORLD. Does nothing the second time, or if MPI is not
/// running.
void after_init() noexcept;

void attach(MPI_Comm comm) noexcept;
void write(MPI_Comm comm, const char* path) noexcept;

/// Whether MPI is initialised and not finalized, and of the kind that this was built for.
TIMING_PRIVATE bool is_running();
/// When the host's MPI_Init returned; 0 before that, or if the wrappers were bypassed.
TIMING_PRIVATE clock::Ticks initialized_at();

}  // namespace timing::mpi
