#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/scratch.hpp"

namespace timing::test {

/// Rank 1 is slower, and has a region of its own.
inline const std::string two_rank_script = R"(
* start Total_Simulation
* advance 1
* start solve
0 advance 2
1 advance 0.5
* start halo
0 advance 0.25
1 advance 4
* stop halo
* stop solve
1 start only_rank1
1 advance 3
1 stop only_rank1
* start rec
* advance 0.5
* start rec
* advance 0.25
* start rec
* advance 0.125
* start halo
* advance 1
* stop halo
* stop rec
* stop rec
* stop rec
0 start solve
0 advance 1.5
0 stop solve
* stop Total_Simulation
)";

/// A folder in which one run leaves r.h5.
class Job : public Scratch {
 public:
  Outcome succeed(const std::string& command) const {
    Outcome outcome = run("export TIMING_OUTPUT=r.h5; " + command);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

#ifdef HAVE_REPLAY
  /// With no ranks, the program does not initialise MPI.
  Outcome replay(const std::string& adapter, std::string_view script, int ranks = 0,
                 const std::string& settings = "") const {
    write("script", script);
    const std::string program = "replay_" + adapter + " script";
    return succeed(settings + " " + (ranks == 0 ? program : mpiexec(ranks) + program + " mpi"));
  }
#endif

  std::string summary(const std::string& options) const {
    return succeed("timing-summary r.h5 " + options).out;
  }

  /// Each path's self time in nanoseconds.
  std::string folded() const { return succeed("timing-summary export --format folded r.h5").out; }
};

/// The rows of DBCSR's tables, with "--" after each table.
inline std::string dbcsr_rows(std::string_view text) {
  std::string rows;
  constexpr std::string_view heading = "AVERAGE  MAXIMUM\n";
  for (auto at = text.find(heading); at != text.npos; at = text.find(heading, at)) {
    at += heading.size();
    rows += std::string(text.substr(at, text.find(" -----", at) - at)) + "--\n";
  }
  return '\n' + rows;
}

}  // namespace timing::test
