// The part of libtiming_mpi that serves the adapters.
#include "adapters/shared/mpi_link.hpp"
#include "mpi_reduce/finalize_hook.hpp"
#include "mpi_reduce/reduce.hpp"

using namespace timing;

namespace {

std::optional<Profile> reduce_over(int fortran_comm, std::optional<RankProfile> own) {
  MPI_Comm comm = PMPI_Comm_f2c(fortran_comm);
  if (comm == MPI_COMM_NULL) return std::nullopt;
  const mpi::Transport ranks(comm);
  if (own) own->place(ranks.rank(), ranks.size());
  return mpi::reduce_statistics(ranks, own);
}

}  // namespace

extern "C" TIMING_PRIVATE const adapter::MpiCalls timing_adapter_mpi_calls{
    mpi::after_init, mpi::is_running, reduce_over};
