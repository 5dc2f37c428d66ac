#pragma once

namespace timing::mpi {

/// Whether every rank of MPI_COMM_WORLD is making this call, as a collective would need. Ranks that
/// run a program without libtiming never do, so no wait for them is without a deadline. All callers
/// get the same answer. To be called right after MPI_Init, while the ranks are in step.
bool all_ranks_take_part();

}  // namespace timing::mpi
