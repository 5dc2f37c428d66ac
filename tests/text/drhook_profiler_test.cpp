#include "tests/text/rendering.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("Dr.Hook's merged table counts an absent rank in the mean but not the minimum") {
  CHECK(render({make_rank(0, 2, {{"MAIN", 4}, {"MAIN/A STEP", 3, 3}, {"MAIN/TINY", 0}}),
                make_rank(1, 2, {{"MAIN", 12}, {"MAIN/A STEP", 7, 4}, {"MAIN/ONLY", 2}})},
               {.style = Style::drhook}) == R"(Name of the executable : demo
Number of MPI-tasks : 2
Number of OpenMP-threads : 1
Wall-times over all MPI-tasks (secs) : Min=4.000, Max=12.000, Avg=8.000, StDev=5.657
Routines whose total time (i.e. sum) > 0.001 secs will be included in the listing
  Avg-%   Avg.time   Min.time   Max.time   St.dev  Imbal-%   # of calls : Name of the routine
 62.50%      5.000      3.000      7.000    2.828   57.14%            7 : A_STEP
 25.00%      2.000      1.000      3.000    1.414   66.67%            2 : MAIN
 12.50%      1.000      2.000      2.000    1.414    0.00%            1 : ONLY
100.00%      8.000      1.000      7.000
)");
}

TEST_CASE("one rank's drhook.prof has a row for each thread, with files and sizes") {
  RankProfile rank = make_rank(1, 2, {{"MAIN", 4}, {"MAIN/PAR", 1, 4}});
  rank.timers[1].file = "par.F90";
  rank.info()[Fact::overhead] = nanoseconds(0.002);
  rank.info()[Fact::peak_memory] = 54 << 20;
  rank.threads = {{0, {0, 1}, rank.timer_values}, {1, {1}, {}}};
  auto& second = rank.threads[1].values;
  second.resize(1);
  second.edit(0, Metric::calls) = 4;
  second.edit(0, Metric::total) = second.edit(0, Metric::self) = nanoseconds(2);
  second.edit(0, Metric::size) = 6000;
  second.edit(0, Metric::size_min) = 1000;
  second.edit(0, Metric::size_max) = 3000;
  CHECK(render({make_rank(0, 2, {}), rank}, {.style = Style::drhook, .rank = 1}) ==
        "Profiling information for program='demo', proc#2:\n"
        "\tNo. of instrumented routines called : 2\n"
        "\tInstrumentation started : 20270131 093000\n"
        "\tInstrumentation   ended : 20270131 093004\n"
        "\tInstrumentation overhead: 0.05%\n"
        "\tMemory usage : 54 MB (rss)\n"
        "\tWall-time is 5.00 sec on proc#2 (2 procs, 2 threads)\n"
        "\tThread#1:        4.00 sec (80.00%)\n"
        "\tThread#2:        2.00 sec (40.00%)\n"
        R"(
    #  % Time         Cumul         Self        Total     # of calls        Self       Total    Routine@<thread-id>
                                                                             (Size; Size/sec; Size/call; MinSize; MaxSize)
        (self)        (sec)        (sec)        (sec)                    ms/call     ms/call

    1    60.00        3.000        3.000        4.000              1     3000.00     4000.00    MAIN@1
    2    40.00        5.000        2.000        2.000              4      500.00      500.00   *PAR@2:par.F90
                                                                             (6,000; 3,000; 1,500; 1,000; 3,000)
    3    20.00        5.000        1.000        1.000              4      250.00      250.00    PAR@1:par.F90
)");
}

TEST_CASE("a profile of CPU times is not given as wall time") {
  RankProfile rank = rank_with({"MAIN"});
  rank.timer_values = {};
  rank.fit_tables();
  cell(rank, "MAIN", Metric::calls) = 2;
  cell(rank, "MAIN", Metric::cpu) = nanoseconds(3);
  rank.metadata = {{key::imported_from, "drhook"}, {key::clock, "cpu"}};
  const std::string own = render_one(rank, {.style = Style::drhook, .rank = 0});
  CHECK(contains(own, "\tTotal CPU-time is 3.00 sec"));
  CHECK(row_with(own, "MAIN") == "1 - - - 3.000 2 - 1500.00 MAIN@1");
  const std::string merged = render_one(rank, {.style = Style::drhook});
  CHECK(row_with(merged, "MAIN") == "100.00% 3.000 3.000 3.000 0.000 0.00% 2 : MAIN");
  CHECK(contains(merged, "CPU times with callees"));
}

TEST_CASE("the profiler style has mod_profiler's bytes, and counts a recursion once") {
  RankProfile rank = mixed_ranks()[0];
  rank.place(0, 1);
  CHECK('\n' + render_one(rank, {.style = Style::profiler}) == R"(
 ======================================================================
  PERFORMANCE PROFILING REPORT (Wall Time in Seconds)
 ======================================================================
                      Kernel Name     Calls            Min            Max            Avg        Avg%
 ----------------------------------------------------------------------
                 Total_Simulation         1       6.687500       6.687500       6.687500     100.00
                            solve         2       3.750000       3.750000       3.750000      56.07
                             halo         2       1.250000       1.250000       1.250000      18.69
                              rec         3       1.875000       1.875000       1.875000      28.04
 a_name_that_is_longer_than_thirt         1       0.062500       0.062500       0.062500       0.93
 ======================================================================
  NESTED PROFILING REPORT (Inclusive Child Time, Avg Across Ranks)
 ======================================================================
  Region Tree                                              Calls          Avg        Avg%
 ----------------------------------------------------------------------
  - Total_Simulation                                           1     6.687500     100.00
    - solve                                                    2     3.750000      56.07
      - halo                                                   1     0.250000       3.74
    - rec                                                      1     1.875000      28.04
      - halo                                                   1     1.000000      14.95
    - a_name_that_is_longer_than_thirty_two_characters         1     0.062500       0.93
 ======================================================================
)");
  CHECK(!contains(render_one(rank, {.style = Style::profiler, .nested = false}), "NESTED"));
}

TEST_CASE("the profiler style matches ranks by name, and needs no Total_Simulation") {
  CHECK(row_with(render(mixed_ranks(), {.style = Style::profiler}), "only_rank1") ==
        "only_rank1 1 3.000000 3.000000 3.000000 35.04");
  CHECK(row_with(render(one_slow_rank(), {.style = Style::profiler}), "work") ==
        "work 1 1.000000 9.000000 3.000000 33.33");
}
