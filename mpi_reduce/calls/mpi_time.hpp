// Splits the time of each region, and of the rank, into MPI time and useful time.
#pragma once

namespace timing::mpi {

/// To be called within the first timed call of each thread, at least.
void note_calling_thread() noexcept;

}  // namespace timing::mpi
