// usage: marked_steps STEPS REGIONS. In simulated time: 10 s of set-up, then steps in which region
// n takes n ms, and 1 s after the last. With a third argument, the timers are reset within every
// step but the first and last. Each rank takes 3 steps more than the one before it.
#include <timing/testing.h>
#include <timing/timing.hpp>
#ifdef HAVE_MPI
#include <mpi.h>
#endif

#include <atomic>
#include <string>

#include "libtiming/record/threads.hpp"

namespace {

std::atomic<std::int64_t> now_ms = 0;
std::int64_t now_ns() { return now_ms * 1'000'000; }

void spend(const std::string& region, int milliseconds) {
  timing_start(region.c_str());
  now_ms += milliseconds;
  timing_stop(region.c_str());
}

}  // namespace

int main(int count, char** arguments) {
  timing_set_clock(now_ns, now_ns);
  int rank = 0;
#ifdef HAVE_MPI
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
  const int steps = std::stoi(arguments[1]) + 3 * rank;
  const int regions = std::stoi(arguments[2]);
  timing_start("main");
  spend("set_up", 10'000);
  for (int step = 0; step < steps; ++step) {
    for (int region = 1; region <= regions; ++region) {
      spend("r" + std::to_string(region), region);
      if (count > 3 && step > 0 && step + 1 < steps && region == 1) timing::record::start_over();
    }
    timing_step();
  }
  spend("output", 1000);
  timing_stop("main");
#ifdef HAVE_MPI
  MPI_Finalize();
#endif
}
