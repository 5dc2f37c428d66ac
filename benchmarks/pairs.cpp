// The cost of a start/stop pair through each interface, beside the floor and the installed peers.
//
//   bench_pairs [one | mix PARENTS LEAVES NAME_BYTES | recursion DEPTH | overlap | threads COUNT]
//
// Each workload has a process of its own, so that no timer carries another workload's paths.
#include <fmt/format.h>
#include <timing/timing.hpp>

#include <barrier>
#include <thread>

#include "benchmarks/harness.hpp"
#include "libtiming/sources/clock.hpp"

#ifdef HAVE_GPTL
#include <gptl.h>
#endif
#ifdef HAVE_CALIPER
#include <caliper/cali-manager.h>
#include <caliper/cali.h>
#endif

extern "C" void replay_in_fortran(const std::int32_t* events, int count, const char* const* names,
                                  const int* lengths);

using namespace timing::bench;

namespace {

/// The names of a workload in the forms that the interfaces take.
struct Names {
  explicit Names(const Workload& workload) {
    for (const std::string& name : workload.names) {
      text.push_back(name.c_str());
      lengths.push_back(static_cast<int>(name.size()));
      ids.push_back(timing_register(name.c_str()));
    }
  }

  std::vector<const char*> text;
  std::vector<int> lengths;
  std::vector<timing_id> ids;
};

template <class Start, class Stop>
Contender contender(const char* name, const Workload& workload, Start start, Stop stop) {
  return {name, [&workload, start, stop] { replay(workload, start, stop); }};
}

std::vector<Contender> interfaces(const Workload& load, const Names& names) {
  const auto* ids = names.ids.data();
  const auto* text = names.text.data();
  const auto* strings = load.names.data();
  std::vector<Contender> all{
      floor(load),
      contender(
          "libtiming by id", load, [=](int n) { timing_start_id(ids[n]); },
          [=](int n) { timing_stop_id(ids[n]); }),
      contender(
          "libtiming by name, C++", load, [=](int n) { timing::start(strings[n]); },
          [=](int n) { timing::stop(strings[n]); }),
      contender(
          "libtiming by name, C", load, [=](int n) { timing_start(text[n]); },
          [=](int n) { timing_stop(text[n]); })};
#ifdef HAVE_FORTRAN
  all.push_back({"libtiming by name, Fortran", [&] {
                   replay_in_fortran(load.events.data(), static_cast<int>(load.events.size()),
                                     names.text.data(), names.lengths.data());
                 }});
#endif
  return all;
}

/// Those that take the workload: GPTL stops at 63-byte names, and neither allows overlap.
void add_peers([[maybe_unused]] const Workload& load, [[maybe_unused]] const Names& names,
               [[maybe_unused]] std::vector<Contender>& all) {
  if (!load.nested) return;
  [[maybe_unused]] const auto* text = names.text.data();
#ifdef HAVE_GPTL
  if (load.names.front().size() <= 63) {
    GPTLsetutr(GPTLnanotime);
    GPTLinitialize();
    static std::vector<int> handles(load.names.size());
    all.push_back(contender(
        "GPTL by handle", load, [=](int n) { GPTLstart_handle(text[n], &handles[n]); },
        [=](int n) { GPTLstop_handle(text[n], &handles[n]); }));
    all.push_back(contender(
        "GPTL by name", load, [=](int n) { GPTLstart(text[n]); },
        [=](int n) { GPTLstop(text[n]); }));
  }
#endif
#ifdef HAVE_CALIPER
  static cali::ConfigManager manager(
      "runtime-report,output=/dev/null,aggregate_across_ranks=false");
  manager.start();
  all.push_back(contender(
      "Caliper, runtime-report", load, [=](int n) { cali_begin_region(text[n]); },
      [=](int n) { cali_end_region(text[n]); }));
#endif
}

void compare_all(const Workload& workload) {
  const Names names(workload);
  std::vector<Contender> all = interfaces(workload, names);
  add_peers(workload, names, all);
  compare(workload, all);
}

/// TIMING_SCOPE needs a place in the source for each name, so it has a loop of its own.
void compare_scopes() {
  Workload loop = one();
  loop.title = "One, in a plain loop";
  const std::size_t pairs = loop.events.size() / 2;
  const auto read = [] { asm volatile("" : : "r"(timing::clock::Counter::now())); };
  compare(loop, {{"two bare counter reads",
                  [=] {
                    for (std::size_t at = 0; at < pairs; ++at) {
                      read();
                      read();
                    }
                  }},
                 {"TIMING_SCOPE", [=] {
                    for (std::size_t at = 0; at < pairs; ++at) {
                      TIMING_SCOPE("scope_leaf");
                    }
                  }}});
}

void compare_threads(int count) {
  Workload workload = mix(seed());
  const Names names(workload);
  std::vector<std::vector<double>> times(count);
  const std::vector<Contender> all = interfaces(workload, names);
  std::barrier together(count);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int thread = 0; thread < count; ++thread) {
    threads.emplace_back([&, thread] {
      together.arrive_and_wait();
      times[thread] = measure(workload, all);
    });
  }
  for (std::thread& thread : threads) thread.join();
  const std::vector<double> alone = measure(workload, all);
  fmt::print("{}: the slowest of {} threads, and its multiple of one thread alone\n",
             workload.title, count);
  for (std::size_t at = 0; at < all.size(); ++at) {
    double slowest = 0;
    for (const auto& thread : times) slowest = std::max(slowest, thread[at]);
    fmt::print("  {:<40}{:>9.1f} ns{:>8.2f}x\n", all[at].name, slowest, slowest / alone[at]);
  }
}

}  // namespace

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  const std::string_view kind = count > 1 ? words[1] : "one";
  const auto number = [&](int at, int otherwise) {
    return count > at ? std::atoi(words[at]) : otherwise;
  };
  if (kind == "one") {
    compare_all(one(number(2, 10)));
    compare_scopes();
  } else if (kind == "mix") {
    compare_all(mix(seed(), number(2, 10), number(3, 100), number(4, 10)));
  } else if (kind == "recursion") {
    compare_all(recursion(number(2, 100)));
  } else if (kind == "overlap") {
    compare_all(overlap());
  } else if (kind == "threads") {
    compare_threads(number(2, 2));
  } else {
    fmt::print(stderr, "no workload is called {}\n", kind);
    return 2;
  }
}
