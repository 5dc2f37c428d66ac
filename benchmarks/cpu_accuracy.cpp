// Recorded CPU time against exact readings, with the kinds of call mixed. Readings inside the same
// calls have no noise, but their own cost is recorded; readings of other calls, made in turn, cost
// the region nothing but differ by chance.
#include <fmt/format.h>
#include <timing/timing.hpp>

#include <chrono>
#include <map>
#include <thread>

#include "libtiming/record/read_tree.hpp"

namespace {

using std::chrono::microseconds;

void spin(microseconds length) {
  const auto end = std::chrono::steady_clock::now() + length;
  while (std::chrono::steady_clock::now() < end) {
  }
}

void spin_on_all_cores(microseconds length) {
#pragma omp parallel
  spin(length);
}

struct Exact {
  std::int64_t inside_ns = 0;
  std::int64_t in_turn_ns = 0;
};

std::int64_t read_around(void (*work)(microseconds), int length) {
  const std::int64_t before = timing::clock::cpu_ns();
  work(microseconds(length));
  return timing::clock::cpu_ns() - before;
}

double percent_over(const std::string& name, std::int64_t exact_ns) {
  const auto recorded = timing::record::read_timer(*timing::record::find_name(name)).value();
  return 100.0 * static_cast<double>(recorded.cpu_ns - exact_ns) / exact_ns;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  const std::map<std::string, void (*)(microseconds)> kinds{
      {"OpenMP", spin_on_all_cores},
      {"sleep", [](microseconds length) { std::this_thread::sleep_for(length); }},
      {"spin", spin}};
  for (const int length : {20, 110, 1000}) {
    std::map<std::string, Exact> exact;
    for (int round = 0; round < 600'000 / (length + 30); ++round) {
      for (const auto& [kind, work] : kinds) {
        const std::string name = fmt::format("{}, {} us", kind, length);
        std::int64_t& ns = exact[name].inside_ns;
        timing::start(name);
        ns += read_around(work, length);
        timing::stop(name);
      }
      for (const auto& [kind, work] : kinds) {
        const timing::Scope scope(fmt::format("{}, {} us, alone", kind, length));
        work(microseconds(length));
      }
      for (const auto& [kind, work] : kinds) {
        exact[fmt::format("{}, {} us", kind, length)].in_turn_ns += read_around(work, length);
      }
    }
    for (const auto& [name, ns] : exact) {
      fmt::print("{:<18} {:+6.1f}% against readings inside, {:+6.1f}% against readings in turn\n",
                 name, percent_over(name, ns.inside_ns),
                 percent_over(name + ", alone", ns.in_turn_ns));
    }
  }
}
