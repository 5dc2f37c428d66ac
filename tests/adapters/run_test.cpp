#include <filesystem>

#include "tests/adapters/replay.hpp"

using namespace timing::test;

namespace {

/// The address sanitizer would otherwise insist on being loaded first.
const std::string prelude = "export ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\"; ";
const std::string run = "timing-summary run ";
const std::string own_table = "own table: 5 calls\n";
const std::string other_mpi = TIMING_TEST_BIN_DIR "/libother_mpi.so";

void check_counts(const Job& job) {
  const std::string table = job.summary("--style dbcsr");
  CHECK(contains(table, "\n CP2K                                 1  1.0 "));
  CHECK(contains(table, "\n multiply                             3  2.0 "));
}

}  // namespace

TEST_CASE("run: a program without MPI keeps its own timers and gets a result") {
  const Job job;
  CHECK(job.succeed(prelude + "TIMING_OUTPUT=other.h5 " + run + "-o r.h5 -- host_alone").out ==
        own_table);
  check_counts(job);
  CHECK(job.list() == std::vector<std::string>{"r.h5"});
}

TEST_CASE("run: CP2K's table follows the words that its diff script waits for") {
  const Job job;
  job.succeed(prelude + "ln -s \"$(command -v host_alone)\" cp2k.psmp && " + run + "./cp2k.psmp");
  CHECK(job.summary("--style dbcsr")
            .starts_with(" Timings of cp2k.psmp, without its DBCSR STATISTICS\n\n -----"));
}

TEST_CASE("run: the program's timings level holds") {
  const Job job;
  job.succeed(prelude + run + "-- host_alone level0");
  CHECK(contains(job.summary("--style dbcsr"),
                 " multiply                             3  2.0    0.000    0.000    0.000 "));
}

TEST_CASE("run: with libtiming_dbcsr loaded too, each call still counts once") {
  const Job job;
  job.succeed(prelude + "LD_PRELOAD='" TIMING_LIB_DIR "/libtiming_dbcsr.so' " + run + "host_alone");
  check_counts(job);
}

TEST_CASE("run: arguments, streams, signals and the exit status are the program's") {
  const Job job;
  const std::string program = "-- host_alone state --help '' 'a b' -- [x,y]";
  const Outcome plain = job.run(prelude + "echo y | env --default-signal=PIPE " + run + program);
  CHECK(plain.status == 7);
  CHECK(plain.out == "[--help][][a b][--][[x,y]] default y\n");
  CHECK(plain.err == "to stderr\n");
  CHECK(job.run(prelude + "trap '' PIPE; echo n | " + run + program).out.ends_with(" ignored n\n"));
  CHECK(job.run(prelude + run + "-- host_alone signal").status == 128 + 15);
  CHECK(job.list().empty());
}

TEST_CASE("run: a tool that the user has chosen stays") {
  const std::string command = run + "host_alone getenv KOKKOS_TOOLS_LIBS";
  CHECK(Job().succeed(prelude + "KOKKOS_TOOLS_LIBS=mine.so " + command).out == "mine.so\n");
}

TEST_CASE("run: a missing program is named") {
  const Outcome outcome = Job().run(run + "-- ./absent");
  CHECK(outcome.status == 2);
  CHECK(outcome.err == "timing-summary: cannot run ./absent: No such file or directory\n");
  CHECK(Job().run(run).status == 2);
}

TEST_CASE("run: it works from a moved prefix with a blank in its name") {
  namespace fs = std::filesystem;
  const Job job;
  const fs::path prefix = fs::path(TIMING_BIN_DIR).parent_path();
  const fs::path libraries = job / "new place" / fs::relative(TIMING_LIB_DIR, prefix);
  fs::create_directories(libraries);
  job.succeed("mkdir 'new place/bin' && cp '" TIMING_BIN_DIR
              "/timing-summary' 'new place/bin' && "
              "cp -a '" TIMING_LIB_DIR "'/libtiming{,.so*,_run.so*,_drhook.so*} '" +
              libraries.string() + "'");
  const Outcome outcome = job.succeed(prelude + "LD_DEBUG=libs new*/bin/" + run + "host_alone");
  CHECK(contains(outcome.err, "calling init: " + (libraries / "libtiming_run.so").string()));
  check_counts(job);
}

#ifdef TIMING_MPIEXEC
TEST_CASE("run: an MPI job is reduced at MPI_Finalize") {
  const Job job;
  const Outcome outcome = job.succeed(prelude + mpiexec(3) + run + "-- host_mpi");
  CHECK(count(outcome.out, own_table) == 3);
  CHECK_FALSE(contains(outcome.err, "each rank saves"));
  check_counts(job);
  CHECK(contains(job.summary("--style drhook"), " 9 : multiply\n"));
}

TEST_CASE("run: a program with libtiming linked in keeps its own result") {
  const Job job;
  CHECK(count(job.succeed(prelude + mpiexec(2) + run + "-- static_timing").err, "wrote") == 1);
  CHECK(contains(job.summary("--style dbcsr"), "\n own_region                           1  1.0 "));
}

TEST_CASE("run: a program on another MPI gets one message, and its result") {
  const Job job;
  const Outcome outcome = job.succeed(prelude + mpiexec(2) + run + "-- host_other_mpi");
  CHECK(count(outcome.out, own_table) == 2);
  CHECK(count(outcome.err, "MPI is " + other_mpi + ", but libtiming was built for libmp") == 1);
  CHECK(contains(job.summary("--style drhook"), " 6 : multiply\n"));
}

TEST_CASE("run: so does one that loads another MPI while it runs") {
  const Job job;
  const Outcome outcome = job.succeed(prelude + run + "-- host_alone load '" + other_mpi + "'");
  CHECK(count(outcome.err, "MPI is " + other_mpi) == 1);
  check_counts(job);
}
#endif

#ifdef HAVE_MPI_CALLS
TEST_CASE("run --mpi: MPI calls are timed, except on another MPI") {
  const Job job;
  const Outcome same = job.succeed(prelude + mpiexec(2) + run + "--mpi -- host_mpi");
  CHECK_FALSE(contains(same.err, "each rank saves"));
  CHECK(contains(job.summary("--style dbcsr"), "\n MPI_Barrier                          1 "));

  const Outcome other = job.succeed(prelude + run + "--mpi -- host_other_mpi");
  CHECK(other.out == own_table);
  CHECK(count(other.err, "; MPI calls are not timed\n") == 1);
  check_counts(job);

  const Outcome late = job.run(prelude + run + "--mpi -- host_alone load '" + other_mpi + "'");
  CHECK(late.status == 2);
  CHECK(late.err.ends_with("; run the program without --mpi\n"));
}
#endif
