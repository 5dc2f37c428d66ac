// Runs programs/script.cpp, and reads its result.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {

/// Settings that put a stand-in library first.
inline std::string with_stand_in(const std::string& library) {
  return "LD_LIBRARY_PATH='" STAND_INS "/" + library + "':\"$LD_LIBRARY_PATH\" ";
}

/// In a forked child, a sanitizer takes what the parent's other threads hold for leaks.
inline constexpr const char* may_fork =
    "TIMING_SNAPSHOT_SECONDS=0 ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\" ";

class Job : public Scratch {
 public:
  /// The command must succeed, and write run.h5.
  void launch(const std::string& settings, const std::string& command) {
    outcome = run("export TIMING_OUTPUT=run.h5 " + settings + "\n" + command);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    load("run.h5");
  }
  void play(const std::string& settings, const std::string& script) {
    launch(settings, "sources_script '" + script + "'");
  }
#ifdef TIMING_MPIEXEC
  void play_on(int ranks, const std::string& settings, const std::string& script) {
    launch(settings, mpiexec(ranks) + "sources_script_mpi '" + script + "'");
  }
#endif
  void load(std::string_view file) { result_ = hdf5::open(*this / file); }

  const Profile& profile() const { return result_->profile(); }
  std::int64_t fact(Fact which, int rank = 0) const { return profile().rank_info.at(rank)[which]; }

  std::int64_t value(std::string_view timer, Metric metric, int rank = 0) const {
    const RankProfile rows = rows_of(rank);
    for (std::size_t row = 0; row < rows.timers.size(); ++row) {
      if (rows.timers[row].name == timer) return rows.timer_values.at(row, metric);
    }
    FAIL("no timer ", timer);
    return unknown;
  }

  std::int64_t edge(std::string_view caller, std::string_view callee, Metric metric) const {
    const RankProfile rows = rows_of(0);
    for (std::size_t row = 0; row < rows.edges.size(); ++row) {
      if (rows.timers[rows.edges[row].caller].name == caller &&
          rows.timers[rows.edges[row].callee].name == callee) {
        return rows.edge_values.at(row, metric);
      }
    }
    return unknown;
  }

  std::string table(const std::string& options = "") const {
    return run("timing-summary run.h5 " + options).out;
  }

  Outcome outcome;

 private:
  RankProfile rows_of(int rank) const { return result_->rank(rank).value_or(RankProfile()); }

  std::unique_ptr<Result> result_;
};

}  // namespace timing::test
