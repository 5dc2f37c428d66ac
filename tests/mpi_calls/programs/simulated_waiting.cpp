#include "tests/mpi_calls/programs/simulated_waiting.hpp"

#include <mpi.h>

#include <atomic>

namespace {
std::atomic<std::int64_t> now_ns = 0;
}

std::int64_t simulated_ns() { return now_ns; }
void pass_seconds(int seconds) { now_ns += seconds * std::int64_t{1'000'000'000}; }

/// Ends when the last rank has arrived. Its own MPI call must not be counted.
extern "C" [[gnu::visibility("default")]] int MPI_Barrier(MPI_Comm comm) {
  std::int64_t latest = now_ns;
  const int error = MPI_Allreduce(MPI_IN_PLACE, &latest, 1, MPI_INT64_T, MPI_MAX, comm);
  now_ns = latest;
  return error;
}

/// Takes as many seconds as its tag.
extern "C" [[gnu::visibility("default")]] int MPI_Probe(int source, int tag, MPI_Comm comm,
                                                        MPI_Status* status) {
  pass_seconds(tag);
  return PMPI_Probe(source, tag, comm, status);
}
