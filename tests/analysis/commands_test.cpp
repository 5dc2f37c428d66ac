#include <doctest/doctest.h>

#include "tests/analysis/runs.hpp"

namespace timing::test {
namespace {

void check_refused(const Scratch& scratch, const std::string& arguments, std::string_view message) {
  const Outcome outcome = scratch.run("timing-summary " + arguments);
  CHECK(outcome.status == 2);
  CHECK_MESSAGE(outcome.err.ends_with("timing-summary: " + std::string(message) + '\n'),
                outcome.err);
}

TEST_CASE("ranks orders timers by cost, and shows one timer over ranks") {
  const Scratch scratch;
  save(scratch, "run.h5", job(4, [](int rank) { return one_slow_rank(rank, "main/wait"); }));
  CHECK(scratch.run("timing-summary ranks run.h5").out ==
        R"(Imbalance of self time over 4 ranks, in seconds. Cost is the maximum less the mean.

Timer     Cost  Of run  Ranks    Min  Mean of all    Max  Max on rank
work     6.000   66.7%      4  1.000        3.000  9.000  2 (node1)
main     0.000    0.0%      4  0.000        0.000  0.000  0 (node0)
wait   waiting       -      4  0.000        6.000  8.000  0 (node0)

Findings
- The costliest imbalance is in 'work': 9.00 s on rank 2 (node1) against a mean of 3.00 s. Even
  shares would save up to 6.00 s, 67% of the run.
)");
  CHECK(scratch.run("timing-summary ranks run.h5 --timer work --top 2").out ==
        R"('work': total time on 4 ranks, in seconds
Min 1.000 on rank 0, median 1.000, mean 3.000, max 9.000 on rank 2

 From     To  Ranks
1.000  2.000      3  ##################################################
2.000  3.000      0
3.000  4.000      0
4.000  5.000      0
5.000  6.000      0
6.000  7.000      0
7.000  8.000      0
8.000  9.000      1  #################

Rank  Host   Seconds  x median
   2  node1    9.000      9.00
   0  node0    1.000      1.00
... and 2 more ranks; --top 0 shows all.
)");
  CHECK(contains(scratch.run("timing-summary ranks run.h5 --timer wait").out,
                 "Rank 2 (node1) waits least."));
  check_refused(scratch, "ranks run.h5 --timer wor",
                "there is no timer 'wor', but there is 'work'");
  check_refused(scratch, "ranks run.h5 -t work --metric gpu",
                "this run has no gpu time of 'work' for each rank");
  check_refused(scratch, "ranks run.h5 --top -1", "--top must be 0 or more");
}

TEST_CASE("ranks names a slow host") {
  const Scratch scratch;
  save(scratch, "run.h5", job(8, [](int rank) {
         const double work = rank / 2 == 2 ? 3 : 2;
         return make_rank(rank, 8, {{"work", work}, {"barrier", 3 - work}});
       }));
  for (const std::string option : {"", " --timer work"}) {
    CHECK(contains(scratch.run("timing-summary ranks run.h5" + option).out,
                   "Slow host: node2 (3.00 s on its 2 ranks)."));
  }
  CHECK_FALSE(
      contains(scratch.run("timing-summary ranks run.h5 --timer barrier").out, "Slow host"));
}

TEST_CASE("diff shows changed, new and vanished timers, and gates") {
  const Scratch scratch;
  save(scratch, "old.h5",
       even_job(2, {{"main", 10}, {"main/solve", 6, 10}, {"main/io", 2}, {"main/sort", 1}}));
  save(scratch, "new.h5", job(4, [](int rank) {
         RankProfile own = make_rank(
             rank, 4, {{"main", 11}, {"main/solve", 8.5, 12}, {"main/io", 1}, {"main/hash", 0.5}});
         own.metadata["grid"] = "fine";
         own.metadata[key::start_time] = "2027-02-01T00:00:00Z";
         return own;
       }));
  const Outcome gated = scratch.run("timing-summary diff old.h5 new.h5 --fail-over 10%");
  CHECK(gated.status == 1);
  CHECK(gated.out == R"(Old: old.h5
New: new.h5
Run: 10.000 s -> 11.000 s, +1.000 s, +10.0%

Metadata that differs
  grid: (not set) -> fine
  ranks: 2 -> 4

Total seconds, maximum over ranks; the largest change in self time first
Timer     Old     New  Change       %  Self change     Calls
solve   6.000   8.500  +2.500  +41.7%       +2.500  10 -> 12
io      2.000   1.000  -1.000  -50.0%       -1.000         1
main   10.000  11.000  +1.000  +10.0%        0.000         1

New: only in the new run
Timer  Total   Self  Calls
hash   0.500  0.500      1

Vanished: only in the old run
Timer  Total   Self  Calls
sort   1.000  1.000      1

Gate failed: these grew by more than 10%.
Timer    Old  Limit    New       %
solve  6.000  6.600  8.500  +41.7%
)");
  CHECK(scratch.run("timing-summary diff old.h5 new.h5").status == 0);
  CHECK(scratch.run("timing-summary diff old.h5 new.h5 --fail-over 50%").status == 0);
  CHECK(
      scratch.run("timing-summary diff old.h5 new.h5 --fail-over 10% --ignore-under 80%").status ==
      0);
  CHECK(contains(scratch.run("timing-summary diff --by path old.h5 new.h5").out, "main > solve"));
  check_refused(scratch, "diff old.h5", "diff needs an old run and a new one");
  for (const std::string bad : {"ten", "-5%", "nan", "10%%", ""}) {
    check_refused(scratch, "diff old.h5 new.h5 --fail-over '" + bad + "'",
                  "--fail-over needs a number such as 10%, not '" + bad + "'");
  }
}

TEST_CASE("diff compares a QE log with rank 0, and matches its cut names") {
  const Scratch scratch;
  scratch.write("old.out", R"(     Program PWSCF v.7.5 starts on  1Jan2027 at 10: 0: 0
     Parallel version (MPI), running on     2 processors

     h_psi_bgrp_l :      3.00s CPU      4.00s WALL (       5 calls)
     fft_scatt_ma :      1.00s CPU      2.00s WALL (       8 calls)

     PWSCF        :      9.00s CPU     10.00s WALL
)");
  save(scratch, "new.h5", job(2, [](int rank) {
         return make_rank(rank, 2,
                          {{"PWSCF", 9},
                           {"PWSCF/h_psi_bgrp_loop", 3.0 + 2 * rank, 5},
                           {"PWSCF/fft_scatt_many_xy", 1.5},
                           {"PWSCF/fft_scatt_many_yz", 1}});
       }));
  const Outcome outcome = scratch.run("timing-summary diff old.out new.h5 --fail-over 5%");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == R"(Old: old.out
New: new.h5
Longest timer: 10.000 s -> 9.000 s, -1.000 s, -10.0%
Note: old.out has the times of rank 0 only, so they are compared with rank 0 of new.h5.

Metadata that differs
  program: PWSCF -> demo

Total seconds, on rank 0; the largest change in total time first
Timer               Old    New  Change       %   Calls
PWSCF            10.000  9.000  -1.000  -10.0%  - -> 1
h_psi_bgrp_loop   4.000  3.000  -1.000  -25.0%       5

Not in the old log, which may have left them out
Timer              Total   Self  Calls
fft_scatt_many_xy  1.500  1.500      1
fft_scatt_many_yz  1.000  1.000      1

Cut names that fit several timers
Timer         Total  Self  Calls
fft_scatt_ma  2.000     -      8

Gate passed: nothing that matters grew by more than 5%.
)");
  check_refused(scratch, "diff --by path old.out new.h5",
                "old.out has no call paths; compare by timer");
  CHECK(scratch.run("timing-summary ranks old.out").out ==
        "This log has the times of rank 0 only, so its imbalance is not known.\n");
}

TEST_CASE("numbered result files are runs of their own, and numbered Dr.Hook profiles are one") {
  const Scratch scratch;
  save(scratch, "run.1", even_job(2, {{"MAIN", 1}}));
  save(scratch, "run.2", even_job(2, {{"MAIN", 2}}));
  CHECK(scratch.run("timing-summary diff run.1 run.2").out.starts_with("Old: run.1\nNew: run.2\n"));
  scratch.write("drhook.prof.1", scratch.run("timing-summary run.1 --style drhook --rank 0").out);
  scratch.write("drhook.prof.2", scratch.run("timing-summary run.1 --style drhook --rank 1").out);
  scratch.write("drhook.prof.1-mem", "Memory-profiling information for program='demo', proc#1:\n");
  CHECK(scratch.run("timing-summary diff drhook.prof.* run.2")
            .out.starts_with("Old: drhook.prof.*\nNew: run.2\nLongest timer: 1.000 s -> 2.000 s"));
}

TEST_CASE("scaling names the timers that stop scaling first") {
  const Scratch scratch;
  for (const int ranks : {1, 2, 8}) {
    const double solve = 3200.0 / ranks;
    const double mesh = ranks == 1 ? 300 : 150;
    save(scratch, "n" + std::to_string(ranks) + ".h5", job(ranks, [&](int rank) {
           return with_mpi(make_rank(rank, ranks,
                                     {{"main", solve + mesh + 100},
                                      {"main/solve", solve},
                                      {"main/mesh", mesh},
                                      {"main/MPI_File_write", 100}}));
         }));
  }
  CHECK(scratch.run("timing-summary scaling n8.h5 n1.h5 n2.h5").out ==
        R"(Strong scaling of the run, from 1 core

Run    Cores   Seconds  Speed-up  Efficiency  Core-hours  Load bal.  Comm.  Parallel
n1.h5      1  3600.000      1.00      100.0%       1.000     100.0%  97.2%     97.2%
n2.h5      2  1850.000      1.95       97.3%       1.028     100.0%  94.6%     94.6%
n8.h5      8   650.000      5.54       69.2%       1.444     100.0%  84.6%     84.6%

Total time of the slowest rank on 8 cores, and efficiency at each number of cores
Timer           Seconds  Speed-up  Core-hours      @2      @8
main            650.000      5.54       1.444   97.3%   69.2%
solve           400.000      8.00       0.889  100.0%  100.0%
mesh            150.000      2.00       0.333  100.0%   25.0%
MPI_File_write  100.000      1.00       0.222   50.0%   12.5%

Findings
- 'MPI_File_write' (communication or waiting) stops scaling at 2 cores, where its self time is 50%
  efficient. On 8 cores it loses 87.5 s, 13% of the run.
- 'mesh' stops scaling at 8 cores, where its self time is 25% efficient. On 8 cores it loses 112 s,
  17% of the run.
)");
  CHECK(scratch.run("timing-summary scaling n1.h5 n8.h5 --timer mesh --weak --cores 4,32").out ==
        R"(Weak scaling of 'mesh', from 4 cores

Run    Cores  Seconds  Speed-up  Efficiency  Core-hours  Load bal.   Comm.  Parallel
n1.h5      4  300.000      1.00      100.0%       0.333     100.0%  100.0%    100.0%
n8.h5     32  150.000     16.00      200.0%       1.333     100.0%  100.0%    100.0%
)");
  check_refused(scratch, "scaling n1.h5",
                "scaling needs runs on different numbers of cores; --cores can give them");
  check_refused(scratch, "scaling n1.h5 n2.h5 --cores 0,2",
                "--cores needs at least 1 core for each run");
}

}  // namespace
}  // namespace timing::test
