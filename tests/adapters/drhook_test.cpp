#include "tests/adapters/replay.hpp"

using namespace timing::test;

namespace {

std::string rows_of(const std::string& profile) { return profile.substr(profile.find("\n    1 ")); }

}  // namespace

TEST_CASE("Dr.Hook: C calls are timed by thread, with no MPI and no floating-point trap") {
  const Job job;
  CHECK(job.succeed("DR_HOOK=true drhook_client").out == "1 inf\n");
  CHECK(rows_of(job.summary("--style drhook --rank 0")) == R"(
    1   100.00        3.000        3.000        3.000              1     3000.00     3000.00   *work@2:client.c
                                                                             (3,000; 1,000; 3,000; 3,000; 3,000)
    2    33.33        3.000        1.000        1.000              1     1000.00     1000.00    work@1:client.c
                                                                             (1,000; 1,000; 1,000; 1,000; 1,000)
)");
}

TEST_CASE("Dr.Hook: it is off unless DR_HOOK is on") {
  const Job job;
  for (const std::string setting : {"-u DR_HOOK", "DR_HOOK=0", "DR_HOOK=OFF TIMING_DRHOOK=1"}) {
    CHECK(job.succeed("env " + setting + " drhook_client").out == "0 inf\n");
  }
  CHECK(job.list().empty());
}

TEST_CASE("Dr.Hook: drhook_init hands the command line to libfiat") {
  CHECK(Job().succeed("DR_HOOK=0 drhook_client a b").out == "3 words to b\n0 inf\n");
}

TEST_CASE("Dr.Hook: a profile of CPU times is printed again with its self times") {
  const std::string header = R"(Profiling information for program='model', proc#1:
	No. of instrumented routines called : 2
	Total CPU-time is 4.00 sec on proc#1 (1 procs, 2 threads)

    #  % Time         Cumul         Self        Total     # of calls        Self       Total    Routine@<thread-id>
        (self)        (sec)        (sec)        (sec)                    ms/call     ms/call
)";
  const std::string rows = R"(
    1    50.00        2.000        2.000        2.000              4      500.00      500.00   *LEAF@1
    2    37.50        3.500        1.500        1.500              1     1500.00     1500.00    LEAF@2
    3    12.50        4.000        0.500        2.500              1      500.00     2500.00    MAIN@1
)";
  const Job job;
  job.write("drhook.prof.1", header + rows);
  job.succeed("timing-summary import drhook.prof.1 -o r.h5");
  const std::string profile = job.summary("--style drhook --rank 0");
  CHECK(contains(profile, "\tTotal CPU-time is 4.00 sec"));
  CHECK(rows_of(profile) == rows);
  CHECK(
      contains(job.summary("--style drhook"),
               " 20.00%      0.500      0.500      0.500    0.000    0.00%            1 : MAIN\n"));
}

#ifdef HAVE_REPLAY
TEST_CASE("Dr.Hook: Fortran calls give the merged table and each rank's profile") {
  const Job job;
  job.replay("drhook", R"(
start MAIN
start_in_file STEP
0 advance 1
1 advance 3
stop_with_size 1000
start STEP
advance 1
stop_with_size 0
start STEP
stop_with_size 5000
advance 0.5
1 other_handles FORMS
stop
)",
             2, "DR_HOOK=1 DR_HOOK_NOT_MPI=1");
  CHECK(rows_of(job.summary("--style drhook --rank 1")) == R"(
    1    88.89        4.000        4.000        4.000              3     1333.33     1333.33    STEP@1:model.F90
                                                                             (6,000; 1,500; 2,000; 1,000; 5,000)
    2    11.11        4.500        0.500        4.500              1      500.00     4500.00    MAIN@1
    3     0.00        4.500        0.000        0.000              2        0.00        0.00    FORMS@1:other.F90
                                                                             (7; 0; 4; 7; 7)
)");
  CHECK(job.summary("--style drhook").ends_with(R"(
 85.71%      3.000      2.000      4.000    1.414   50.00%            6 : STEP
 14.29%      0.500      0.500      0.500    0.000    0.00%            2 : MAIN
100.00%      3.500      0.500      4.000
)"));
}

TEST_CASE("Dr.Hook: with DR_HOOK_NOT_MPI a launched process is a run of its own") {
  const Job job;
  const std::string launched = "PMI_RANK=2 PMI_SIZE=4 DR_HOOK=1 ";
  job.replay("drhook", "start A\nstop\n", 0, launched + "DR_HOOK_NOT_MPI=1");
  CHECK(job.list() == std::vector<std::string>{"r.h5", "script"});
  CHECK(contains(job.summary("--style drhook"), "Number of MPI-tasks : 1\n"));
  CHECK(contains(job.replay("drhook", "start A\nstop\n", 0, launched).err, "each rank saves"));
}

TEST_CASE("Dr.Hook: switched off, it clears LHOOK and an MPI job leaves no file") {
  const Job job;
  CHECK(job.replay("drhook", "0 lhook\nstart A\nstop\n0 lhook\n", 2, "DR_HOOK=0").out ==
        "LHOOK T\nLHOOK F\n");
  CHECK(job.list() == std::vector<std::string>{"script"});
}
#endif
