#include "tests/adapters/replay.hpp"

#ifdef HAVE_REPLAY
using namespace timing::test;

TEST_CASE("mod_profiler: the report matches ranks by name, and the result prints the same") {
  const Job job;
  const std::string report = job.replay("profiler", two_rank_script + "report\n", 2).out;
  CHECK('\n' + report == R"(
 ======================================================================
  PERFORMANCE PROFILING REPORT (Wall Time in Seconds)
 ======================================================================
                      Kernel Name     Calls            Min            Max            Avg        Avg%
 ----------------------------------------------------------------------
                 Total_Simulation         1       6.625000      10.375000       8.500000     100.00
                            solve         2       3.750000       4.500000       4.125000      48.53
                             halo         2       1.250000       5.000000       3.125000      36.76
                              rec         3       1.875000       1.875000       1.875000      22.06
                       only_rank1         1       3.000000       3.000000       3.000000      35.29
 ======================================================================
  NESTED PROFILING REPORT (Inclusive Child Time, Avg Across Ranks)
 ======================================================================
  Region Tree                                              Calls          Avg        Avg%
 ----------------------------------------------------------------------
  - Total_Simulation                                           1     8.500000     100.00
    - solve                                                    2     4.125000      48.53
      - halo                                                   1     2.125000      25.00
    - rec                                                      1     1.875000      22.06
      - halo                                                   1     1.000000      11.76
    - only_rank1                                               1     3.000000      35.29
 ======================================================================
)");
  CHECK(job.summary("--style profiler") == report);
}

TEST_CASE("mod_profiler: reset and disabling forget, and the tree can be left out") {
  const Job job;
  CHECK('\n' + job.replay("profiler", R"(
start before_disabling
stop before_disabling
configure off
start while_disabled
stop while_disabled
report
configure flat
start before_reset
reset
start main
advance 1
stop main
report
)")
                   .out ==
        R"(
 ======================================================================
  PERFORMANCE PROFILING REPORT (Wall Time in Seconds)
 ======================================================================
                      Kernel Name     Calls            Min            Max            Avg        Avg%
 ----------------------------------------------------------------------
                             main         1       1.000000       1.000000       1.000000     100.00
 ======================================================================
)");
  CHECK(job.folded() == "main 1000000000\n");
}

TEST_CASE("mod_profiler: with timing switched off the report returns, and prints nothing") {
  const Job job;
  CHECK(job.replay("profiler", "start a\nstop a\nreport\n", 2, "TIMING_DISABLE=1").out.empty());
  CHECK(job.list() == std::vector<std::string>{"script"});
}
#endif
