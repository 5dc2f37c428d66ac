#include "benchmarks/harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <random>

#include "libtiming/sources/clock.hpp"

namespace timing::bench {
namespace {

constexpr std::size_t least_events = 100'000;

/// Distinct for each kind, number and length, with the number in the middle.
std::string name_of(char kind, int number, std::size_t bytes) {
  std::string digits(1, kind);
  for (int place = 0; place < 3; ++place, number /= 26)
    digits += static_cast<char>('a' + number % 26);
  return fmt::format("{:_^{}}", digits, bytes);
}

Workload repeated(Workload workload, const std::vector<std::int32_t>& pattern) {
  while (workload.events.size() < least_events) {
    workload.events.insert(workload.events.end(), pattern.begin(), pattern.end());
  }
  return workload;
}

}  // namespace

Workload one(std::size_t name_bytes) {
  return repeated({fmt::format("One, {}-byte name", name_bytes), {name_of('o', 0, name_bytes)}},
                  {1, -1});
}

Workload mix(std::uint64_t seed, int parents, int leaves, std::size_t name_bytes) {
  Workload workload{fmt::format("Mix, {} paths, {}-byte names", parents * leaves, name_bytes), {}};
  for (int name = 0; name < parents + leaves; ++name) {
    // Half of the names are a byte shorter, so that their length cannot be predicted.
    const std::size_t bytes = std::max<std::size_t>(4, name_bytes - name % 2);
    workload.names.push_back(name_of(name < parents ? 'p' : 'l', name, bytes));
  }
  std::mt19937_64 random(seed);
  const auto pick = [&](int first, int count) {
    return 1 + first + static_cast<int>(random() % count);
  };
  while (workload.events.size() < std::max<std::size_t>(least_events, 8UL * parents * leaves)) {
    const int parent = pick(0, parents);
    workload.events.push_back(parent);
    for (int child = 0; child < 4; ++child) {
      const int leaf = pick(parents, leaves);
      workload.events.insert(workload.events.end(), {leaf, -leaf});
    }
    workload.events.push_back(-parent);
  }
  return workload;
}

Workload recursion(int depth) {
  std::vector<std::int32_t> pattern(2 * static_cast<std::size_t>(depth));
  for (int level = 0; level < depth; ++level) {
    pattern[level] = 1 + level % 2;
    pattern[pattern.size() - 1 - level] = -pattern[level];
  }
  return repeated({fmt::format("Recursion, depth {}", depth), {"recurse_a", "recurse_b"}}, pattern);
}

Workload overlap() {
  return repeated({"Overlap", {"overlap_a", "overlap_b"}, {}, false}, {1, 2, -1, -2});
}

Contender floor(const Workload& workload) {
  return {"two bare counter reads", [&workload] {
            const auto read = [](int) { asm volatile("" : : "r"(clock::Counter::now())); };
            replay(workload, read, read);
          }};
}

std::vector<double> measure(const Workload& workload, const std::vector<Contender>& contenders) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> best(contenders.size(), 1e18);
  const auto end = Clock::now() + std::chrono::seconds(1);
  for (int round = 0; round < 5 || (round < 40 && Clock::now() < end); ++round) {
    for (std::size_t at = 0; at < contenders.size(); ++at) {
      contenders[at].run();  // Or each would pay for what the one before has put in the caches.
      const auto start = Clock::now();
      contenders[at].run();
      const std::chrono::duration<double, std::nano> took = Clock::now() - start;
      best[at] = std::min(best[at], 2 * took.count() / static_cast<double>(workload.events.size()));
    }
  }
  return best;
}

void compare(const Workload& workload, const std::vector<Contender>& contenders) {
  const std::vector<double> times = measure(workload, contenders);
  fmt::print("{}\n", workload.title);
  for (std::size_t at = 0; at < contenders.size(); ++at) {
    fmt::print("  {:<40}{:>9.1f} ns{:>8.2f}x\n", contenders[at].name, times[at],
               times[at] / times[0]);
  }
  std::fflush(stdout);
}

std::uint64_t seed() {
  static const std::uint64_t value = [] {
    const char* given = std::getenv("BENCHMARK_SEED");
    const std::uint64_t chosen = given != nullptr ? std::stoull(given) : std::random_device{}();
    fmt::print("BENCHMARK_SEED={}\n", chosen);
    return chosen;
  }();
  return value;
}

}  // namespace timing::bench
