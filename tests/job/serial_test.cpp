// Programs without MPI, and hosts that do awkward things.
#include <set>

#include "libtiming/record/limits.hpp"
#include "tests/job/job.hpp"

using namespace timing;
using namespace timing::test;

namespace {

const std::string one_second = "job_serial 'start main; advance 1; stop main'";

Profile host(const std::string& name, const std::string& settings = "") {
  const Job job;
  const Outcome outcome = job.launch(settings + " job_host " + name, 3);
  CHECK(count(outcome.err, "libtiming: wrote") == 1);
  CHECK(job.list() == Names{"r.h5"});
  return job.profile();
}

}  // namespace

TEST_CASE("with no setting one file appears at exit, named in one line, with the run's metadata") {
  const Job job;
  const Outcome outcome = job.run(
      "SLURM_JOB_ID=42 SECRET=hunter2 job_serial 'start main; key basis; advance 2.5; exit 5'");
  CHECK(outcome.status == 5);
  REQUIRE(job.list().size() == 1);
  const std::string name = job.list().front();
  CHECK(name.starts_with("job_serial.2"));
  CHECK(outcome.err == "libtiming: wrote " + (job / name).string() + "\n");
  const Profile profile = job.profile(name);
  CHECK(summary(profile, "main").max == 2.5e9);
  CHECK(open_regions(profile) == Names{"0: main"});
  CHECK(profile.complete());
  CHECK(profile.rank_info[0][Fact::elapsed] == 2'500'000'000);
  CHECK(profile.metadata.at(key::program) == "job_serial");
  CHECK(profile.metadata.at(key::job_id) == "42");
  CHECK(profile.metadata.at("basis") == "set");
  for (const auto& [key, text] : profile.metadata) CHECK(text != "hunter2");
}

TEST_CASE("many jobs in one folder each keep their own result") {
  const Job job;
  job.run("for n in $(seq 20); do job_serial \"start main; advance $n; stop main\" & done; wait");
  std::set<double> totals;
  for (const std::string& name : job.list()) totals.insert(summary(job.profile(name), "main").max);
  CHECK(totals.size() == 20);
}

TEST_CASE("TIMING_OUTPUT may name a folder") {
  const Job job;
  job.launch("mkdir out; TIMING_OUTPUT=out " + one_second + " && timing-summary out/*.timing.h5");
}

TEST_CASE("switched off, compiled away or unused, it leaves no file and says nothing") {
  const Job job;
  CHECK(job.launch("TIMING_DISABLE=1 job_host throws", 3).err.empty());
  CHECK(job.launch("job_compiled_away", 3).err.empty());
  CHECK(job.launch("job_host nothing", 3).err.empty());
  CHECK(job.list().empty());
}

TEST_CASE("TIMING_REPORT prints tables on stdout, and a closed pipe does no harm") {
  const Job job;
  const Outcome outcome = job.launch("TIMING_REPORT=dbcsr,bad " + one_second);
  CHECK(contains(outcome.out, " main                                 1  1.0    1.000    1.000"));
  CHECK(contains(outcome.err, "TIMING_REPORT=bad: the styles are table, qe"));
  job.launch("set -o pipefail; (sleep 0.2; TIMING_REPORT=qe " + one_second + " 2>&1) | true");
}

TEST_CASE("a misspelt stop is counted and reported once, and the tree stays small") {
  const Job job;
  const std::string script =
      "job_serial 'start main; repeat 1000; start step; start flux; advance 1; stop flx; stop "
      "step; done'";
  const Outcome outcome = job.launch(script);
  CHECK(count(outcome.err,
              "'flx' was stopped 1,000 times without a start, inside 'flux', on rank 0") == 1);
  CHECK(messages(outcome) == 2);
  const Profile profile = job.profile();
  CHECK(profile.problems == std::vector<Problem>{{problem::unmatched_stop, "flx", "flux", 1000}});
  CHECK(summary(profile, "step").max == 1000e9);
  CHECK(profile.paths.size() < 10);
  CHECK(open_regions(profile) == Names{"0: main/flux/flux"});

  const Outcome strict = job.launch("ulimit -c 0; TIMING_STRICT=1 " + script, 134);
  CHECK(contains(strict.err, "unmatched_stop \"flx\""));
  CHECK(contains(strict.err, "3 \"flux\"\n      2 \"step\"\n      1 \"main\""));
}

TEST_CASE("threads that end early keep their rows, and sum and maximum are told apart") {
  const Job job;
  job.launch("TIMING_SNAPSHOT_SECONDS=0 job_host threads", 3);
  const Profile profile = job.profile();
  CHECK(summary(profile, "kernel", Metric::calls).max == 8000);
  CHECK(summary(profile, "kernel").max == 8e9);
  CHECK(summary(profile, "kernel", Metric::thread_sum).max == 36e9);
  CHECK(summary(profile, "kernel", Metric::threads).max == 8);
  CHECK(summary(profile, "step", Metric::self).max == 9e9);
  CHECK(summary(profile, "forgotten").max == 5);
  CHECK(open_regions(profile) == Names{"0: forgotten"});
  CHECK(job.open()->rank(0)->threads.size() == 10);
}

TEST_CASE("OpenMP threads each have a tree") {
  const Profile profile = host("openmp");
  CHECK(summary(profile, "kernel", Metric::calls).max == 4000);
  CHECK(summary(profile, "kernel", Metric::threads).max == 4);
}

TEST_CASE("beyond the limit of threads no call is lost") {
  const Profile profile = host("many_threads");
  CHECK(summary(profile, "task", Metric::calls).max == 4200);
  CHECK(profile.problems == std::vector<Problem>{{problem::limit, "threads", "", 4200 - 4096}});
}

TEST_CASE("ten million calls need no memory and no lock, on either clock") {
  for (const char* clock : {"", "monotonic"}) {
    const Profile profile =
        host("many_calls", std::string("TIMING_SNAPSHOT_SECONDS=0 TIMING_CLOCK=") + clock);
    CHECK(summary(profile, "hot", Metric::calls).max == 1e7);
    CHECK(summary(profile, "hot", Metric::shortest).max * 1e7 <= summary(profile, "hot").max);
    CHECK(summary(profile, "hot").max <= profile.summarize(Fact::elapsed).max);
    CHECK(summary(profile, "outer", Metric::calls).max == 2e5);
    CHECK(summary(profile, "outer", Metric::depth_sum).max == 5e5);
    CHECK(profile.problems.empty());
    CHECK(profile.open.empty());
    if (*clock != '\0') CHECK(profile.metadata.at(key::clock) == clock);
  }
}

TEST_CASE("a million names are capped, counted and reported once") {
  const Job job;
  const Outcome outcome = job.launch(
      "TIMING_SNAPSHOT_SECONDS=0 ASAN_OPTIONS=quarantine_size_mb=0 job_host many_names", 3);
  CHECK(messages(outcome) == 2);
  const Profile profile = job.profile();
  constexpr std::int64_t excess = 1'000'001 - record::max_paths;
  CHECK(summary(profile, pooled_name, Metric::calls).max == excess);
  CHECK(profile.problems == std::vector<Problem>{{problem::limit, "paths", "", excess}});
}

TEST_CASE("forked children neither hang nor write") {
  const Profile profile = host("forks", "ASAN_OPTIONS=detect_leaks=0");
  CHECK(profile.timers.size() == 1);
}

TEST_CASE("exceptions close scopes") {
  const Profile profile = host("throws");
  CHECK(summary(profile, "throws", Metric::calls).max == 5);
  CHECK(profile.edges.empty());
}

TEST_CASE("static constructors and destructors are timed") {
  const Profile profile = host("nothing", "STATIC_HOST=statics");
  CHECK(summary(profile, "constructor", Metric::calls).max == 1);
  CHECK(summary(profile, "destructor", Metric::calls).max == 1);
}

TEST_CASE("a host may exit while its threads time and a snapshot is taken") {
  const Profile profile = host("exits_while_threads_time", "TIMING_SNAPSHOT_SECONDS=0.0005");
  CHECK(summary(profile, "outer", Metric::threads).max == 3);
}

TEST_CASE("the process ends when the host's last thread does") {
#ifndef __SANITIZE_THREAD__  // It has a thread of its own that never ends.
  const Job job;
  job.launch("TIMING_SNAPSHOT_SECONDS=0.01 job_host main_thread_exits");
  CHECK(job.list() == Names{"r.h5"});
#endif
}

TEST_CASE("the host's locale and a changed folder change nothing") {
  const Job job;
  const Outcome outcome = job.launch("TIMING_REPORT=dbcsr job_host changes_locale_and_folder", 3);
  CHECK(contains(outcome.out, "1234.500"));
  CHECK(job.list() == Names{"elsewhere", "r.h5"});
}

TEST_CASE("the host's signals stay its own") { CHECK(host("handles_signals").timers.size() == 1); }

TEST_CASE("a plugin that links the library can be loaded and unloaded") {
  const Job job;
  job.launch("job_plugin_host " TIMING_TEST_BIN_DIR "/libjob_plugin.so", 3);
  CHECK(summary(job.profile(), "plugin", Metric::calls).max == 3);
}

TEST_CASE("a file system that stalls the snapshots does not stall the program") {
  const Profile profile = host("stalls", "TIMING_SNAPSHOT_SECONDS=0.01");
  CHECK(summary(profile, "by name", Metric::calls).max == 1000);
}

TEST_CASE("a result that cannot be written is printed, and the host keeps its status") {
  struct Case {
    const char* setting;
    const char* cause;
    const char* parts;
  };
  for (const auto& [setting, cause, parts] :
       {Case{"TIMING_OUTPUT=/proc/r.h5", "cannot write /proc/r.h5", ""},
        {"mkfifo pipe; TIMING_OUTPUT=pipe", "not a regular file", "pipe.parts"},
        {"TIMING_WRITER=/missing", "does not start", "r.h5.parts"},
        {"TIMING_WRITER=/bin/true", "without an answer", "r.h5.parts"},
        {"ulimit -f 4;", "r.h5: File too large", "r.h5.parts"}}) {
    const Job job;
    job.write("r.h5", "an earlier result");
    const Outcome outcome =
        job.launch(std::string(setting) + " job_serial 'start main; advance 12.5; exit 6'", 6);
    CHECK(contains(outcome.err, cause));
    CHECK(contains(outcome.err, "12.500"));
    CHECK(job.read("r.h5") == "an earlier result");
    CHECK(messages(outcome) == (*parts == 0 ? 1 : 2));
    if (*parts == 0) continue;
    CHECK(contains(outcome.err, parts));
    CHECK(job.profile(parts).complete());
    CHECK(summary(job.profile(parts), "main").max == 12.5e9);
  }
}

TEST_CASE("a limit on the size of files does not end the host") {
  const Job job;
  // ThreadSanitizer would write a file of its own in TMPDIR.
  const Outcome outcome = job.launch(
      "(ulimit -f 0; TMPDIR=/missing job_serial 'start main; advance 12.5; exit 6';"
      "echo status $?) 2>&1 | cat");
  CHECK(contains(outcome.out, "12.500"));
  CHECK(contains(outcome.out, "status 6"));
}

TEST_CASE("a writer of another release says so") {
  const Outcome outcome =
      Job().launch(TIMING_LIB_DIR "/libtiming/timing-writer protocol-1 r.h5 keep", 2);
  CHECK(contains(outcome.err, "own release"));
}

TEST_CASE("an exit in the middle of a call to the library does not hang") {
  const Job job;
  CHECK(contains(job.launch("job_host exits_under_lock", 3).err, "in the middle of a call"));
}

TEST_CASE("the library and timing-summary load no MPI, and the library no HDF5") {
  const Job job;
  const Outcome library = job.launch("ldd " TIMING_LIB_DIR "/libtiming.so");
  CHECK_FALSE(contains(library.out, "libmpi"));
  CHECK_FALSE(contains(library.out, "libhdf5"));
  CHECK_FALSE(contains(job.launch("ldd " TIMING_BIN_DIR "/timing-summary").out, "libmpi"));
}
