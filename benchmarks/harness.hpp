// Times ways to start and stop regions, side by side in one process.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace timing::bench {

struct Workload {
  std::string title;
  std::vector<std::string> names;
  /// n + 1 starts name n, and -(n + 1) stops it. All that is started is stopped.
  std::vector<std::int32_t> events{};
  bool nested = true;  ///< False if regions overlap, which most timers refuse.
};

/// The same leaf in a loop.
Workload one(std::size_t name_bytes = 10);
/// Parents and leaves in seeded random order, four leaves to a parent.
Workload mix(std::uint64_t seed, int parents = 10, int leaves = 100, std::size_t name_bytes = 10);
/// Two regions that call each other down to this depth.
Workload recursion(int depth);
/// Start A, start B, stop A, stop B.
Workload overlap();

/// Calls start(n) or stop(n) for each event.
template <class Start, class Stop>
void replay(const Workload& workload, Start start, Stop stop) {
  for (const std::int32_t event : workload.events) {
    if (event > 0) {
      start(event - 1);
    } else {
      stop(-event - 1);
    }
  }
}

struct Contender {
  std::string name;
  std::function<void()> run;  ///< Goes through the workload once.
};

/// Two bare reads of the counter for each pair.
Contender floor(const Workload& workload);

/// Nanoseconds a pair for each contender: the best of interleaved repeats.
std::vector<double> measure(const Workload& workload, const std::vector<Contender>& contenders);

/// Measures and prints, with each time as a multiple of the first contender's.
void compare(const Workload& workload, const std::vector<Contender>& contenders);

/// BENCHMARK_SEED, or a fresh one. It is printed.
std::uint64_t seed();

}  // namespace timing::bench
