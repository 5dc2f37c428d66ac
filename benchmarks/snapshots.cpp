// What snapshots cost: the CPU time of one, and a pair while they are taken.
#include <fmt/format.h>
#include <timing/timing.hpp>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "benchmarks/harness.hpp"
#include "libtiming/profile/encoding.hpp"
#include "libtiming/record/capture.hpp"
#include "libtiming/sources/clock.hpp"
#include "output/schedule.hpp"
#include "writers/snapshot/part_file.hpp"

using namespace timing;

namespace {

void time_snapshots(int parents, int leaves) {
  const bench::Workload load = bench::mix(bench::seed(), parents, leaves);
  const auto run = [&] {
    bench::replay(
        load, [&](int n) { start(load.names[n]); }, [&](int n) { stop(load.names[n]); });
  };
  run();
  snapshot::PartWriter writer;
  std::size_t paths = 0;
  const auto save = [&] {
    const RankProfile rank = record::capture(record::Purpose::snapshot);
    paths = rank.paths.size();
    writer.save(snapshot::part_path("snapshots", "run", "host"), 0, encode(rank));
  };
  constexpr int rounds = 10;
  const std::int64_t before = clock::cpu_ns();
  for (int round = 0; round < rounds; ++round) save();
  const double seconds = static_cast<double>(clock::cpu_ns() - before) / 1e9 / rounds;
  fmt::print("{} paths: a snapshot takes {:.2f} ms of CPU time, {:.4f}% of the shortest interval\n",
             paths, 1e3 * seconds, 100 * seconds / output::Schedule{}.next(0));

  std::atomic<bool> saving = false;
  std::jthread saver([&](const std::stop_token& end) {
    for (; !end.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (saving) save();
    }
  });
  bench::compare(load, {{"a pair", [&] { saving = false, run(); }},
                        {"with a snapshot every millisecond", [&] { saving = true, run(); }}});
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  setenv("TIMING_SNAPSHOT_SECONDS", "0", 1);
  for (const auto& [parents, leaves] : {std::pair{10, 100}, {100, 100}, {316, 316}}) {
    time_snapshots(parents, leaves);
  }
  snapshot::remove_parts("snapshots", "run");
}
