// The cost of a pair with and without energy sampling. Settings are read once, so the two run in
// alternating child processes. Each takes its mean over several samples, since the best of short
// repeats would hide them. TIMING_ENERGY chooses real counters; without it, a file stands in.
#include <fmt/format.h>
#include <timing/timing.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "benchmarks/harness.hpp"

namespace {

using namespace timing;
namespace fs = std::filesystem;

/// `counter` is made to rise, because the trees are read only when it does.
double mean_pair_ns(const bench::Workload& workload, const fs::path& counter) {
  using Clock = std::chrono::steady_clock;
  std::vector<timing_id> ids;
  ids.reserve(workload.names.size());
  for (const std::string& name : workload.names) ids.push_back(timing_register(name.c_str()));
  std::chrono::duration<double, std::nano> spent{};
  int rounds = -1;
  for (; spent < std::chrono::seconds(1); ++rounds) {
    if (rounds % 8 == 0) std::fstream(counter) << 1'000'000 + rounds;
    const auto start = Clock::now();
    bench::replay(
        workload, [&](int name) { timing_start_id(ids[name]); },
        [&](int name) { timing_stop_id(ids[name]); });
    if (rounds >= 0) spent += Clock::now() - start;
  }
  return 2 * spent.count() / rounds / static_cast<double>(workload.events.size());
}

double in_child(const std::string& command) {
  FILE* child = popen(command.c_str(), "r");
  std::string text(32, '\0');
  if (child == nullptr || std::fgets(text.data(), 32, child) == nullptr || pclose(child) != 0)
    throw std::runtime_error("failed: " + command);
  return std::stod(text);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 4) {
    const auto workload = bench::mix(std::stoull(argv[1]), 10, std::stoi(argv[2]));
    fmt::print("{}\n", mean_pair_ns(workload, argv[3]));
    return 0;
  }
  const fs::path folder = fs::temp_directory_path() / fmt::format("bench-energy-{}", getpid());
  const fs::path counter = folder / "cray/pm_counters/energy";
  fs::create_directories(counter.parent_path());
  const std::string on = std::getenv("TIMING_ENERGY") != nullptr
                             ? ""
                             : "TIMING_ENERGY=cray TIMING_SYSFS=" + folder.string();
  for (const int leaves : {100, 5000}) {
    const std::string command = fmt::format(
        " TIMING_OUTPUT={0}/run.h5 '{1}' {2} {3} {4} 2>{0}/log", folder.string(),
        fs::read_symlink("/proc/self/exe").string(), bench::seed(), leaves, counter.string());
    double without = 1e18;
    double with = 1e18;
    for (int round = 0; round < 5; ++round) {
      without = std::min(without, in_child("TIMING_ENERGY=0" + command));
      std::ofstream(counter) << 1'000'000;
      with = std::min(with, in_child(on + command));
    }
    fmt::print("Mix, {} paths: {:.1f} ns a pair, {:.1f} ns with energy, {:.2f}x\n", 10 * leaves,
               without, with, with / without);
  }
  fs::remove_all(folder);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
