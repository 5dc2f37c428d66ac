// Runs in simulated time. The argument picks the case.
#include <mpi.h>
#include <timing/testing.h>
#include <timing/timing.hpp>

#include <string_view>
#include <thread>

#include "libtiming/record/threads.hpp"
#include "tests/mpi_calls/programs/simulated_waiting.hpp"

namespace {

void communicate(int seconds) {
  MPI_Probe(MPI_PROC_NULL, seconds, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void slow_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  TIMING_SCOPE("step");
  timing_start("work");
  pass_seconds(rank == 2 ? 9 : 1);
  timing_stop("work");
  MPI_Barrier(MPI_COMM_WORLD);
  communicate(1);
}

void recurse(int depth) {
  TIMING_SCOPE("recurse");
  pass_seconds(1);
  communicate(2);
  if (depth > 1) recurse(depth - 1);
}

/// As DBCSR's timer environments and GPTLreset do.
void change_trees() {
  communicate(1);
  timing::record::Tree& own = *timing::record::this_tree();
  timing::record::Tree& other = timing::record::make_tree_apart();
  for (int round = 0; round < 2; ++round) {
    timing::record::use_tree(other);
    communicate(2);
    pass_seconds(1);
    timing::record::use_tree(own);
    communicate(4);
    timing::record::start_over();
  }
  communicate(8);
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view which = count > 1 ? arguments[1] : "";
  timing_set_clock(simulated_ns, simulated_ns);
  pass_seconds(100);
  int provided = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_SERIALIZED, &provided);
  if (which == "slow_rank") slow_rank();
  if (which == "recursion") recurse(4);
  if (which == "trees") change_trees();
  if (which == "main_thread") communicate(2);
  if (which == "main_thread" || which == "other_thread") {
    std::thread(communicate, 5).join();
    pass_seconds(1);
  }
  MPI_Finalize();
}
