// Jobs that are killed, hang, or cannot reduce.
#include <fmt/format.h>

#include <ctime>

#include "tests/job/job.hpp"

using namespace timing;
using namespace timing::test;

namespace {

const std::string often = "export TIMING_SNAPSHOT_SECONDS=0.02; ";

}  // namespace

TEST_CASE("a killed process leaves a partial result with its open region") {
  for (const int signal : {15, 9}) {
    const Job job;
    job.launch(
        often + fmt::format("job_serial 'start main; repeat 7; start step; advance 1; stop step;"
                            "done; await_saved r.h5; kill {}; hang'",
                            signal),
        128 + signal);
    const Profile profile = job.profile();
    CHECK_FALSE(profile.complete());
    CHECK(summary(profile, "main").max == 7e9);
    CHECK(open_regions(profile) == Names{"0: main"});
    for (const char* command :
         {"", "ranks", "diff r.h5", "export --format csv", "html -o page.html"}) {
      job.launch(fmt::format("timing-summary {} r.h5", command));
    }
    CHECK(contains(job.launch("timing-summary r.h5.parts").out, "PARTIAL"));
    job.launch("timing-summary recover r.h5.parts && rm -r r.h5.parts");
    CHECK(job.profile() == profile);
    CHECK(contains(job.launch("timing-summary recover r.h5", 2).err, "no snapshots"));
  }
}

TEST_CASE("a snapshot is taken just before Slurm's time limit") {
  const Job job;
  job.launch(fmt::format("SLURM_JOB_END_TIME={} TIMING_SNAPSHOT_SECONDS=1000 job_serial "
                         "'start main; await r.h5.parts; pause 0.5; kill 9'",
                         std::time(nullptr) + 6),
             137);
  CHECK(open_regions(job.profile()) == Names{"0: main"});
}

TEST_CASE("a clean finish leaves only the result, and status --watch sees it") {
  const Job job;
  const Outcome outcome =
      job.launch(often +
                 "job_serial 'start main; await_saved r.h5; advance 1; key k; await go' &"
                 "until timing-summary status r.h5 2>&1 | grep -q 'in main'; do sleep 0.02; done;"
                 "timing-summary status r.h5.parts --watch --interval 0.02 | "
                 "{ head -n 2; touch go; tail -n 1; }; wait");
  CHECK(contains(outcome.out, "in main for"));
  CHECK(contains(outcome.out, "job_serial on 1 rank finished after 1.00 s."));
  CHECK(job.list() == Names{"go", "r.h5"});
}

TEST_CASE("200 jobs killed at random moments all leave a consistent result") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const Job job;
    job.launch(
        fmt::format("export SEED={} TIMING_SNAPSHOT_SECONDS=0.001 SLURM_JOB_ID=1;"
                    "RANK=0 job_host gets_killed & RANK=1 job_host gets_killed; wait",
                    seed));
    const auto result = job.open();
    REQUIRE(result->profile().missing_ranks().empty());
    for (const int number : {0, 1}) {
      const RankProfile rank = result->rank(number).value();
      REQUIRE_FALSE(rank.info().finished);
      REQUIRE(rank.timers.at(0).name == "main");
      REQUIRE(rank.open.size() == 1);
      std::int64_t self_ns = 0;
      for (const std::int64_t self : rank.timer_values.column(Metric::self)) self_ns += self;
      REQUIRE(self_ns == rank.timer_values.at(0, Metric::total));
      REQUIRE(self_ns <= rank.info()[Fact::elapsed] * 1.001);
    }
  }
}

#ifdef TIMING_MPIEXEC
TEST_CASE("programs without MPI that a launcher starts each keep their own result") {
  const Job job;
  job.launch(mpiexec(2) + "job_serial 'start a; advance 1'");
  CHECK(job.list() == Names{"r.1.h5", "r.h5"});
  CHECK(job.profile("r.1.h5").complete());
}

TEST_CASE("after MPI_Abort, or a hang and a kill, each rank's open region is known") {
  for (const std::string ending : {"2: abort", "0: kill 9", "2: exit 1"}) {
    CAPTURE(ending);
    const Job job;
    const std::string script = fmt::format(
        "init; start solve; 2: start io; 0,1,3: start halo; advance 60; 2: advance 2220;"
        "barrier; await_saved r.h5; {}; hang",
        ending);
    job.launch(often + on_ranks(4, script), Job::any_status);
    CHECK(open_regions(job.profile()) ==
          Names{"0: solve/halo", "1: solve/halo", "2: solve/io", "3: solve/halo"});
    CHECK(job.launch("ls r.h5.parts/*.part | wc -l").out == "1\n");
    const std::string status = job.launch("timing-summary status r.h5").out;
    CHECK(contains(status, ending == "0: kill 9" ? "in solve > io for 38 min" : "in solve > io"));
    CHECK(status.find("1 rank (2, ") < status.find("3 ranks (0-1,3, "));
  }
}

TEST_CASE("ranks that wait at finalize for a hung one are saved too") {
  const Job job;
  job.launch(
      often + on_ranks(3, "init; start main; advance 1; 1: await_saved r.h5; 1: kill 9; finalize"),
      Job::any_status);
  CHECK(summary(job.profile(), "main").sum == 3e9);
}

TEST_CASE("a rank may be later at finalize than any deadline of the library's") {
  const Job job;
  job.launch(often + "TIMING_START_SECONDS=2 " +
             on_ranks(2, "start early; await_saved r.h5; init; 1: pause 5; advance 1; finalize"));
  CHECK(job.list() == Names{"r.h5"});
  CHECK(job.profile().complete());
  CHECK(summary(job.profile(), "early").sum == 2e9);
}

TEST_CASE("a job with a program that lacks the library ends, and its ranks' timings are saved") {
  const std::string ours =
      "job_script 'init; start main; advance 1; stop main; {}: greet {}; finalize'";
  for (const std::string roll_call : {"", "0"}) {
    for (const int stranger : {0, 2}) {
      CAPTURE(roll_call);
      CAPTURE(stranger);
      const std::string script = fmt::format(fmt::runtime(ours), 1, stranger);
      const Job job;
      const Outcome outcome =
          job.launch("TIMING_START_SECONDS=1 TIMING_ROLL_CALL=" + roll_call + " " +
                     (stranger == 0 ? mpiexec(1) + "job_stranger : -n 2 " + script
                                    : mpiexec(2) + script + " : -n 1 job_stranger"));
      CHECK(messages(outcome) == 1);
      CHECK(contains(outcome.err, "r.h5.parts"));
      CHECK(job.profile().missing_ranks() == std::vector{stranger});
      CHECK(summary(job.profile(), "main").sum == 2e9);
    }
  }
}

TEST_CASE("a large job's start needs no roll call") {
  const Job job;
  CHECK(messages(job.launch("TIMING_ROLL_CALL=0 " +
                            on_ranks(5, "init; start a; advance 1; finalize"))) == 1);
  CHECK(summary(job.profile(), "a").sum == 5e9);
}

TEST_CASE("TIMING_DISABLE may differ between ranks") {
  const std::string script = "job_script 'init; start a; advance 1; write w.h5; finalize'";
  const Job job;
  job.launch(mpiexec(1) + "env TIMING_DISABLE=1 " + script + " : -n 2 " + script);
  CHECK(job.list() == Names{"r.h5", "w.h5"});
  for (const char* file : {"r.h5", "w.h5"}) {
    CHECK(job.profile(file).missing_ranks() == std::vector{0});
    CHECK(summary(job.profile(file), "a").sum == 2e9);
  }
}

TEST_CASE("without a writer the table is printed, and every rank's rows are saved") {
  const Job job;
  const Outcome outcome = job.launch(
      "TIMING_WRITER=/missing " + on_ranks(4, "init; start a; advance 1; 3: advance 4; finalize"));
  CHECK(messages(outcome) == 2);
  CHECK(contains(outcome.err, "5.000"));
  job.launch("timing-summary recover r.h5.parts && rm -r r.h5.parts");
  CHECK(job.profile().complete());
  CHECK(job.open()->across_ranks(std::array<Index, 1>{0}, Metric::total) ==
        std::vector<std::int64_t>{1'000'000'000, 1'000'000'000, 1'000'000'000, 5'000'000'000});
}

TEST_CASE("a Fortran binding of another MPI is refused with the cause, and does not crash") {
  const Outcome outcome = Job().launch("job_foreign_binding", 2);
  CHECK(contains(outcome.err, "this program's MPI is Open MPI or MPICH"));
}

TEST_CASE("ranks that cannot reduce still end with one result") {
  const std::string work = "0,1: start a; advance 1; finalize";
  for (const std::string& command :
       {on_ranks(3, "bypass_init;" + work), on_ranks(3, "0,2: init; 1: bypass_init;" + work),
        "TIMING_REDUCE=0 " + on_ranks(3, "init;" + work),
        on_ranks(3, "0,1: start a; 2: start b; advance 1")}) {
    CAPTURE(command);
    const Job job;
    const Outcome outcome = job.launch("unset TIMING_OUTPUT; TIMING_START_SECONDS=1 " + command);
    CHECK(messages(outcome) == 2);
    REQUIRE(job.list().size() == 1);
    CHECK(job.list().front().ends_with(".timing.h5"));
    const Profile profile = job.profile(job.list().front());
    CHECK(profile.complete());
    CHECK(profile.ranks == 3);
    CHECK(summary(profile, "a").sum == 2e9);
  }
}
#endif
