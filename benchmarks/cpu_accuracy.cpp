// Recorded CPU time against exact readings around the same calls, with the kinds of call mixed.
#include <fmt/core.h>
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

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  const std::map<std::string, void (*)(microseconds)> kinds{
      {"OpenMP", spin_on_all_cores},
      {"sleep", [](microseconds length) { std::this_thread::sleep_for(length); }},
      {"spin", spin}};
  for (const int length : {20, 110, 1000}) {
    std::map<std::string, std::int64_t> exact_ns;
    for (int round = 0; round < 300'000 / (length + 30); ++round) {
      for (const auto& [kind, work] : kinds) {
        const std::string name = fmt::format("{}, {} us", kind, length);
        std::int64_t& exact = exact_ns[name];
        timing::start(name);
        exact -= timing::clock::cpu_ns();
        work(microseconds(length));
        exact += timing::clock::cpu_ns();
        timing::stop(name);
      }
    }
    for (const auto& [name, exact] : exact_ns) {
      const auto recorded = timing::record::read_timer(*timing::record::find_name(name)).value();
      const auto error = static_cast<double>(recorded.cpu_ns - exact);
      fmt::print(
          "{:<18} exact {:8.2f} ms, recorded {:8.2f} ms: {:+6.2f}% of it, {:+6.2f}% of wall time\n",
          name, exact / 1e6, recorded.cpu_ns / 1e6, 100 * error / exact,
          100 * error / recorded.total_ns);
    }
  }
}
