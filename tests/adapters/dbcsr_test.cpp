#include "tests/adapters/replay.hpp"

#ifdef HAVE_REPLAY
using namespace timing::test;

TEST_CASE("DBCSR: the report and the result have DBCSR's rows") {
  const std::string rows = R"(
 Total_Simulation                     1  1.0    1.000    1.000    8.500   10.375       0
 halo                                 2  4.0    3.125    5.000    3.125    5.000       1
 solve                                2  2.0    2.000    3.500    4.125    4.500       0
 only_rank1                           1  2.0    1.500    3.000    1.500    3.000       1
 rec                                  3  3.0    0.875    0.875    1.875    1.875       0
--
)";
  const Job job;
  const Outcome run = job.replay("dbcsr", two_rank_script + "report\nreport self\n", 2);
  CHECK(dbcsr_rows(run.out) ==
        rows + R"( halo                                 2  4.0    3.125    5.000    3.125    5.000
 solve                                2  2.0    2.000    3.500    4.125    4.500
 only_rank1                           1  2.0    1.500    3.000    1.500    3.000
 Total_Simulation                     1  1.0    1.000    1.000    8.500   10.375
--
)");
  CHECK(dbcsr_rows(job.summary("--style dbcsr")) == rows);
  CHECK_FALSE(contains(run.err, "each rank saves"));
}

TEST_CASE("DBCSR: at level 0 calls are counted and take no time") {
  const Job job;
  const std::string script = "start solve\nadvance 2\nstop\nlevel 0\nstart CP2K" + two_rank_script +
                             "stop\nlevel 1\nstart halo\nadvance 1\nstop\nreport\n";
  CHECK(dbcsr_rows(job.replay("dbcsr", script).out) == R"(
 CP2K                                 1  1.0    6.625    6.625    6.625    6.625       0
 solve                                3  2.3    2.000    2.000    2.000    2.000       0
 halo                                 3  3.7    1.000    1.000    1.000    1.000       0
 rec                                  3  4.0    0.000    0.000    0.000    0.000       0
 Total_Simulation                     1  2.0    0.000    0.000    0.000    0.000       0
--
)");
}

TEST_CASE("DBCSR: environments are pushed, popped and reported apart") {
  const Job job;
  const Outcome run = job.replay("dbcsr", R"(
start outer
push
keep
start inner
advance 2
stop
report
pop
advance 1
push
start other
advance 4
stop
resume
start inner
advance 8
stop
report
pop
report
pop
pop
stop
report
)");
  const std::string outer =
      " outer                                1  1.0   15.000   15.000   15.000   15.000       "
      "0\n--\n";
  CHECK(dbcsr_rows(run.out) == R"(
 inner                                1  1.0    2.000    2.000    2.000    2.000       0
--
 inner                                2  1.0   10.000   10.000   10.000   10.000       0
--
 other                                1  1.0    4.000    4.000    4.000    4.000       0
--
)" + outer);
  CHECK(dbcsr_rows(job.summary("--style dbcsr")) == '\n' + outer);
}

TEST_CASE("DBCSR: a program that times only in an environment has that as its result") {
  const Job job;
  job.replay("dbcsr", "push\nstart all\nadvance 2\npush\nstart inner\nstop\npop\nstop\npop\n", 2);
  CHECK(dbcsr_rows(job.summary("--style dbcsr")) == R"(
 all                                  1  1.0    2.000    2.000    2.000    2.000       0
--
)");
}

TEST_CASE("DBCSR: only a team's first thread records, and the stack can be printed") {
  const Job job;
  const Outcome run = job.replay("dbcsr", "start a\nstart b\nstack\nstop\nstop\nparallel team\n");
  CHECK(run.out.ends_with("innermost first:\n      2 \"b\"\n      1 \"a\"\n"));
  CHECK(contains(job.summary("--style dbcsr"), " team                                 1  1.0 "));
  CHECK_FALSE(contains(run.err, "stop"));
}
#endif
