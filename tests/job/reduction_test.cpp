// The reduction, on real MPI ranks.
#ifdef TIMING_MPIEXEC
#include <fmt/format.h>

#include <cmath>

#include "tests/job/job.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("every statistic and every rank's own rows are exact on 1 to 13 ranks") {
  for (const int ranks : {1, 2, 3, 5, 8, 13}) {
    CAPTURE(ranks);
    std::string script = "init; start main; advance 1; start work;";
    for (int rank = 0; rank < ranks; ++rank)
      script += fmt::format("{}: advance {};", rank, rank + 1);
    const Job job;
    const Outcome outcome = job.launch(on_ranks(ranks, script + "stop work; stop main; finalize"));
    CHECK(messages(outcome) == 1);
    CHECK(job.list() == Names{"r.h5"});

    const auto result = job.open();
    const Profile& profile = result->profile();
    CHECK(profile.ranks == ranks);
    CHECK(profile.complete());
    CHECK(contains(profile.metadata.at(key::mpi_library), "MPI"));
    Summary work = summary(profile, "work");
    CHECK(work.stddev ==
          doctest::Approx(1e9 * std::sqrt((ranks * ranks - 1) / 12.0)).epsilon(1e-14));
    CHECK(work ==
          Summary{ranks, 0, ranks - 1, 1e9, ranks * 1e9, ranks * (ranks + 1) * 5e8, work.stddev});
    CHECK(summary(profile, "main", Metric::self) == Summary{ranks, 0, 0, 1e9, 1e9, ranks * 1e9, 0});
    CHECK(profile.edge_values.at(0, Metric::total) == work);
    CHECK(profile.path_values.at(1, Metric::self) == work);
    for (int rank = 0; rank < ranks; ++rank) {
      const RankProfile own = result->rank(rank).value();
      CHECK(own.timer_values.at(0, Metric::total) == (rank + 2) * 1'000'000'000L);
      CHECK(own.edge_values.at(0, Metric::total) == (rank + 1) * 1'000'000'000L);
      CHECK_FALSE(own.info().host.empty());
    }
  }
}

TEST_CASE("ranks may have different timers, or none") {
  const Job job;
  job.launch(on_ranks(
      4, "init; 0,1: start a; 0,1: advance 2; 0,1: stop a; 2: start b; 2: stop b; finalize"));
  const Profile profile = job.profile();
  CHECK(profile.complete());
  CHECK(summary(profile, "a") == Summary{2, 0, 0, 2e9, 2e9, 4e9, 0});
  CHECK(summary(profile, "b").max_rank == 2);
  const std::string json =
      job.launch("timing-summary export --format json r.h5 | tr -d ' \\n'").out;
  CHECK(contains(json, "\"mean\":2.0,\"mean_all\":1.0"));
}

TEST_CASE("timers are matched by name, whatever their order") {
  const Job job;
  job.launch(
      on_ranks(13,
               "init; 1,3,5,7,9,11: start x; 1,3,5,7,9,11: advance 1; 1,3,5,7,9,11: stop x;"
               "start y; advance 3; stop y; 11: start coarse; 11: advance 5; 11: stop coarse;"
               "0,2,4,6,8,10,12: start x; advance 1; 0,2,4,6,8,10,12: stop x; finalize"));
  const Profile profile = job.profile();
  CHECK(summary(profile, "coarse") == Summary{1, 11, 11, 5e9, 5e9, 5e9, 0});
  CHECK(summary(profile, "x") == Summary{13, 0, 0, 1e9, 1e9, 13e9, 0});
  CHECK(summary(profile, "y") == Summary{13, 0, 0, 3e9, 3e9, 39e9, 0});
}

TEST_CASE("the maximum of a total is not the sum of its parts' maxima") {
  const Job job;
  job.launch(
      on_ranks(4,
               "init; start main; start work; advance 1; 2: advance 8; stop work; start wait;"
               "barrier; 0,1,3: advance 8; stop wait; stop main; finalize"));
  const Profile profile = job.profile();
  CHECK(summary(profile, "work").mean() == 3e9);
  CHECK(summary(profile, "work").max_rank == 2);
  CHECK(summary(profile, "wait").max == 8e9);
  CHECK(summary(profile, "wait").min == 0);
  CHECK(summary(profile, "wait").min_rank == 2);
  CHECK(summary(profile, "main").max == 9e9);
}

TEST_CASE("times beyond 2^32 ticks and counts beyond 2^32 calls do not wrap") {
  const Job job;
  job.launch(on_ranks(
      2, "init; advance 2; start a; calls 3000000000; advance 2.500000001; stop a; finalize"));
  CHECK(summary(job.profile(), "a").min == 2'500'000'001);
  CHECK(summary(job.profile(), "a", Metric::calls).sum == 6e9);
}

TEST_CASE("groups write results of their own") {
  const Job job;
  const std::string work =
      "init; 0,1: split 0; 2,3,4: split 1; 5: split 2; 0,1: start sea; 2,3,4: start air; advance "
      "1;";
  Names files{"air.h5", "sea.h5"};
  SUBCASE("with no other rank, and they survive a kill") {
    job.launch(on_ranks(6, work + "0,1: write sea.h5; 2,3,4: write air.h5; 5: await sea.h5;"
                                  "5: await air.h5; 5: kill 9; hang"),
               Job::any_status);
  }
  SUBCASE("at finalize, and neither replaces the other") {
    job.launch(
        "TIMING_SNAPSHOT_SECONDS=0.02 " +
        on_ranks(6,
                 work + "await_saved r.h5; barrier; 0,1,2,3,4: attach; free; pause 0.1; finalize"));
    files = {"r.1.h5", "r.h5"};
  }
  INFO(job.run("find .").out);
  REQUIRE(job.list() == files);
  if (job.profile(files[0]).ranks == 2) std::swap(files[0], files[1]);
  CHECK(job.profile(files[0]).ranks == 3);
  CHECK(summary(job.profile(files[0]), "air").sum == 3e9);
  CHECK(job.profile(files[1]).ranks == 2);
  CHECK(summary(job.profile(files[1]), "sea").sum == 2e9);
}

TEST_CASE("a library and its host may both attach, and time before MPI_Init counts") {
  const Job job;
  const std::string script =
      "start early; advance 1; stop early; init; 0,1: split 0; 2: split 1; attach; attach_world;"
      "attach; free; start late; advance 2; stop late; finalize";
  CHECK(job.launch("TIMING_DISABLE=1 " + on_ranks(3, script)).err.empty());
  CHECK(job.list().empty());
  CHECK(messages(job.launch(on_ranks(3, script))) == 1);
  CHECK(job.list() == Names{"r.h5"});
  CHECK(summary(job.profile(), "early").sum == 3e9);
  CHECK(summary(job.profile(), "late").sum == 6e9);
}

TEST_CASE("timers run on through a write") {
  const Job job;
  job.launch(
      on_ranks(3, "init; start main; advance 1; write now.h5; advance 1; stop main; finalize"));
  CHECK(summary(job.profile("now.h5"), "main").sum == 3e9);
  CHECK(open_regions(job.profile("now.h5")) == Names{"0: main", "1: main", "2: main"});
  CHECK(summary(job.profile(), "main").sum == 6e9);
}

TEST_CASE("a problem on many ranks is reported once") {
  const Job job;
  const Outcome outcome = job.launch(on_ranks(4, "init; start flux; 1,2,3: stop flx; finalize"));
  CHECK(count(outcome.err, "flx") == 1);
  CHECK(job.profile().problems ==
        std::vector<Problem>{{problem::unmatched_stop, "flx", "flux", 3, 1, 3}});
}

TEST_CASE("a folder that cannot be written gives one message and the table") {
  const Job job;
  const Outcome outcome =
      job.launch("TIMING_OUTPUT=/proc/r.h5 " +
                 on_ranks(3, "init; start a; 1: advance 12.5; stop a; finalize"));
  CHECK(messages(outcome) == 1);
  CHECK(contains(outcome.err, "12.500"));
}

TEST_CASE("a host's own HDF5 may be closed already") {
  const Job job;
  job.launch(mpiexec(1) + "job_hdf5_host");
  CHECK(job.list() == Names{"own.h5", "r.h5"});
  CHECK(summary(job.profile(), "io", Metric::calls).sum == 1);
}

#ifdef WITH_FORTRAN
TEST_CASE("all three Fortran bindings reduce, linked statically or dynamically") {
  for (const char* binding : {"mpif", "mpi", "mpi_f08"}) {
    for (const char* linkage : {"mpi", "mpi_static"}) {
      const std::string command = mpiexec(2) + fmt::format("job_{}_{}", binding, linkage);
      CAPTURE(command);
      const Job job;
      CHECK(messages(job.launch(command)) == 1);
      CHECK(job.list() == Names{"r.h5"});
      const Profile profile = job.profile();
      CHECK(summary(profile, "solve") == Summary{2, 0, 1, 5e9, 10e9, 15e9, 2.5e9});
      CHECK(summary(profile, std::string(299, 'x') + '1', Metric::calls).sum == 2);
      CHECK(summary(profile, std::string(299, 'x') + '2', Metric::calls).sum == 2);
      CHECK(profile.metadata.at("basis") == "plane waves");
      CHECK(profile.problems.empty());

      job.launch(command + " explicit");
      CHECK(job.list() == Names{"after.h5", "after.rank1.h5", "during.h5", "r.h5"});
      CHECK(summary(job.profile("during.h5"), "solve").sum == 15e9);
      const Profile local = job.profile("after.rank1.h5");
      CHECK(summary(local, "solve").sum == 10e9);
      CHECK(local.missing_ranks() == std::vector{0});
      CHECK(local.problems.at(0).kind == problem::local_only);
    }
  }
}
#endif
#endif
