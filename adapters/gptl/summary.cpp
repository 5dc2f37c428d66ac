// GPTL's calls that need MPI, for C and Fortran.
#include <timing/mpi.h>

#include "adapters/gptl/gptl.hpp"
#include "mpi_reduce/finalize_hook.hpp"

using namespace timing;
using namespace timing::gptl;

namespace {

MPI_Comm to_c(const MPI_Fint* comm) {
  return mpi::is_running() ? PMPI_Comm_f2c(*comm) : MPI_COMM_NULL;
}

/// Where only libtiming_gptl was linked, MPI_Init went unseen. A call that all ranks make together
/// is the chance to have them reduce at MPI_Finalize after all.
void attach_late(MPI_Comm comm) {
  if (mpi::initialized_at() != 0 || !mpi::is_running() || comm == MPI_COMM_NULL) return;
  int likeness = MPI_UNEQUAL;
  PMPI_Comm_compare(comm, MPI_COMM_WORLD, &likeness);
  static constinit std::atomic<bool> attached = false;
  if (likeness != MPI_UNEQUAL && !attached.exchange(true)) timing_mpi_attach(comm);
}

}  // namespace

GPTL_API int GPTLpr_summary_file(MPI_Comm comm, const char* path) {
  return attempt([&] {
    attach_late(comm);
    timing_mpi_write(comm, (std::string(path) + ".h5").c_str());
    return 0;
  });
}

GPTL_API int GPTLpr_summary(MPI_Comm comm) { return GPTLpr_summary_file(comm, "timing.summary"); }

GPTL_API int GPTLbarrier(MPI_Comm comm, const char* name) {
  start(record::trimmed(name));
  const int error = MPI_Barrier(comm);  // The program's own waiting, so not PMPI_Barrier.
  stop(record::trimmed(name));
  return error == MPI_SUCCESS ? 0 : fail();
}

GPTL_API int gptlpr_summary_(const MPI_Fint* comm) { return GPTLpr_summary(to_c(comm)); }

GPTL_API int gptlpr_summary_file_(const MPI_Fint* comm, const char* path, std::size_t length) {
  return with_text(path, length,
                   [&](const char* text) { return GPTLpr_summary_file(to_c(comm), text); });
}

GPTL_API int gptlbarrier_(const MPI_Fint* comm, const char* name, std::size_t length) {
  return with_text(name, length, [&](const char* text) { return GPTLbarrier(to_c(comm), text); });
}
