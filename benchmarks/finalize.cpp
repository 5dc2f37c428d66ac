// The time to reduce and write, beside the installed peers: on the slowest rank, the best of five
// and then the first.
//
//   mpiexec -n 2 bench_finalize REGIONS
//
// libtiming's time includes starting the writer and flushing the file to disk.
#include <fmt/format.h>
#include <timing/mpi.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string>

#ifdef HAVE_GPTL
#include <gptl.h>
#include <gptlmpi.h>
#endif
#ifdef HAVE_CALIPER
#include <caliper/cali-manager.h>
#include <caliper/cali.h>
#endif

namespace {

using Mark = std::function<void(const char*)>;

/// A hundred regions to a parent.
void record(int regions, const Mark& start, const Mark& stop) {
  for (int first = 0; first < regions; first += 100) {
    const std::string parent = fmt::format("parent_{}", first);
    start(parent.c_str());
    for (int leaf = first + 1; leaf < std::min(regions, first + 100); ++leaf) {
      const std::string name = fmt::format("leaf_{}", leaf);
      start(name.c_str());
      stop(name.c_str());
    }
    stop(parent.c_str());
  }
}

struct Seconds {
  double best = 1e9;
  double first = 0;
};

/// Through PMPI, because GPTL may wrap MPI calls.
Seconds measure(const std::function<void()>& report) {
  Seconds all;
  for (int round = 0; round < 5; ++round) {
    PMPI_Barrier(MPI_COMM_WORLD);
    double seconds = -MPI_Wtime();
    report();
    seconds += MPI_Wtime();
    PMPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    all.best = std::min(all.best, seconds);
    if (round == 0) all.first = seconds;
  }
  return all;
}

}  // namespace

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  MPI_Init(&count, &words);
  const int regions = count > 1 ? std::atoi(words[1]) : 2000;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  record(regions, timing_start, timing_stop);
  const Seconds ours = measure([] { timing_mpi_write(MPI_COMM_WORLD, "finalize.h5"); });
  std::string line = fmt::format("{:>7} regions: libtiming {:.1f} ms (first {:.1f})", regions,
                                 1e3 * ours.best, 1e3 * ours.first);
  [[maybe_unused]] const auto add = [&](const char* peer, Seconds seconds) {
    line += fmt::format(", {} {:.1f} ms (first {:.1f}) {:.1f}x", peer, 1e3 * seconds.best,
                        1e3 * seconds.first, seconds.best / ours.best);
  };
#ifdef HAVE_GPTL
  GPTLinitialize();
  if (regions <= 20'000) {  // Its time grows with the square.
    record(regions, GPTLstart, GPTLstop);
    add("GPTL", measure([] { GPTLpr_summary_file(MPI_COMM_WORLD, "finalize.gptl"); }));
  }
#endif
#ifdef HAVE_CALIPER
  cali::ConfigManager manager("runtime-report,output=finalize.caliper,aggregate_across_ranks=true");
  manager.start();
  record(regions, cali_begin_region, cali_end_region);
  add("Caliper", measure([&] { manager.flush(); }));
#endif
  if (rank == 0) fmt::print("{}\n", line);
  MPI_Finalize();
}
