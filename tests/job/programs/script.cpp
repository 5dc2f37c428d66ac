// Runs a script, given as the first argument, under an injected clock. Steps are separated by ';'.
// A step may start with "2:" for rank 2 alone, or "0,3:" for those ranks.
//
//   start NAME   stop NAME   advance SECONDS   calls COUNT (sets the open region's)   key KEY
//   repeat COUNT (the steps up to the next "done")   pause SECONDS   hang   exit STATUS
//   await PATH   await_saved PATH (until all ranks have saved again)   kill SIGNAL
//   init   bypass_init   finalize   barrier   abort   greet RANK (sends it a message)
//   split COLOUR   free   attach   attach_world   write PATH
#include <timing/testing.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <functional>
#include <map>
#include <sstream>
#include <thread>

#include "libtiming/record/run.hpp"
#include "libtiming/record/threads.hpp"
#include "writers/snapshot/snapshot.hpp"

#ifdef WITH_MPI
#include <timing/mpi.h>
#endif

namespace {

std::atomic<std::int64_t> now_ns = 0;

using Text = const std::string&;

void pause_for(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

/// Until every rank has a snapshot from after this call.
void await_saved(Text path) {
  const std::int64_t since = timing::clock::calendar_ns();
  for (;; pause_for(0.01)) {
    try {
      const auto parts = timing::snapshot::open_if_unfinished(path);
      if (!parts || !parts->profile().missing_ranks().empty()) continue;
      if (parts->profile().summarize(timing::Fact::saved_at).min > since + 1e8) return;
    } catch (const timing::Error&) {
      // The first snapshot is being written.
    }
  }
}

std::map<std::string, std::function<void(Text)>> commands() {
  std::map<std::string, std::function<void(Text)>> all{
      {"start", [](Text name) { timing_start(name.c_str()); }},
      {"stop", [](Text name) { timing_stop(name.c_str()); }},
      {"advance", [](Text seconds) { now_ns += std::llround(std::stold(seconds) * 1e9L); }},
      {"calls",
       [](Text count) { timing::record::this_tree()->current().calls.set(std::stoll(count)); }},
      {"key", [](Text key) { timing_set_metadata(key.c_str(), "set"); }},
      {"pause", [](Text seconds) { pause_for(std::stod(seconds)); }},
      {"hang", [](Text) { pause_for(200); }},
      {"exit", [](Text status) { std::exit(std::stoi(status)); }},
      {"kill", [](Text signal) { kill(getpid(), std::stoi(signal)); }},
      {"await_saved", await_saved},
      {"await",
       [](Text path) {
         while (!std::filesystem::exists(path)) pause_for(0.01);
       }},
  };
#ifdef WITH_MPI
  static MPI_Comm comm = MPI_COMM_WORLD;
  all.insert({
      {"init", [](Text) { MPI_Init(nullptr, nullptr); }},
      {"bypass_init", [](Text) { PMPI_Init(nullptr, nullptr); }},
      {"finalize", [](Text) { MPI_Finalize(); }},
      {"barrier", [](Text) { MPI_Barrier(MPI_COMM_WORLD); }},
      {"abort", [](Text) { MPI_Abort(MPI_COMM_WORLD, 7); }},
      {"split", [](Text colour) { MPI_Comm_split(MPI_COMM_WORLD, std::stoi(colour), 0, &comm); }},
      {"free", [](Text) { MPI_Comm_free(&comm); }},
      {"attach", [](Text) { timing_mpi_attach(comm); }},
      {"attach_world", [](Text) { timing_mpi_attach(MPI_COMM_WORLD); }},
      {"write", [](Text path) { timing_mpi_write(comm, path.c_str()); }},
      {"greet",
       [](Text rank) { MPI_Send(nullptr, 0, MPI_INT, std::stoi(rank), 5, MPI_COMM_WORLD); }},
  });
#endif
  return all;
}

struct Step {
  std::string ranks;
  std::string command;
  std::string argument;
};

std::vector<Step> parse(Text script) {
  std::vector<Step> steps;
  std::istringstream all(script);
  for (std::string text; std::getline(all, text, ';');) {
    std::istringstream words(text);
    Step step;
    if (!(words >> step.command)) continue;
    if (step.command.ends_with(':')) {
      step.ranks = ',' + step.command.substr(0, step.command.size() - 1) + ',';
      words >> step.command;
    }
    std::getline(words >> std::ws, step.argument);
    steps.push_back(step);
  }
  return steps;
}

}  // namespace

int main(int /*count*/, char** arguments) {  // NOLINT(bugprone-exception-escape)
  const auto read_clock = [] { return now_ns.load(); };
  timing_set_clock(read_clock, read_clock);
  const std::vector<Step> steps = parse(arguments[1]);
  const auto known = commands();
  std::size_t loop_start = 0;
  long rounds_left = 0;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const auto& [ranks, command, argument] = steps[at];
    const std::string me = ',' + std::to_string(timing::record::place().rank) + ',';
    if (command == "repeat") {
      loop_start = at;
      rounds_left = std::stol(argument);
    } else if (command == "done") {
      if (--rounds_left > 0) at = loop_start;
    } else if (ranks.empty() || ranks.find(me) != std::string::npos) {
      known.at(command)(argument);
    }
  }
}
