// Memory, Dr.Hook's checks and the region stack.
#include <csignal>
#include <sstream>

#include "tests/sources/job.hpp"

namespace timing::test {
namespace {

constexpr std::int64_t megabyte = 1 << 20;

/// The number after "=" in the last line that ends with `ending`; -1 if there is no such line.
std::int64_t reported(const std::string& text, const std::string& beginning,
                      const std::string& ending) {
  std::int64_t number = -1;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(beginning) && line.ends_with(ending))
      number = std::stoll(line.substr(line.find('=') + 1));
  }
  return number;
}

/// In hundreds of megabytes, since the kernel's count lags and the program has memory of its own.
std::int64_t hundreds(std::int64_t bytes) { return (bytes + 40 * megabyte) / (100 * megabyte); }

TEST_CASE("the peak is always there, and its growth goes to the innermost region on request") {
  const std::string script =
      "start main start a touch_megabytes 100 stop a start same touch_megabytes 100 stop same "
      "start b start c stop c touch_megabytes 300 stop b stop main";
  Job job;
  job.play("", script);
  CHECK(job.fact(Fact::peak_memory) >= 300 * megabyte);
  CHECK(job.value("a", Metric::memory_growth) == unknown);
  job.play("TIMING_MEMORY=1", script);
  CHECK(hundreds(job.value("a", Metric::memory_growth)) == 1);
  CHECK(hundreds(job.value("b", Metric::memory_growth)) == 2);
  for (const char* name : {"main", "same", "c"})
    CHECK(hundreds(job.value(name, Metric::memory_growth)) == 0);
  CHECK(contains(job.table(), "Growth of peak memory"));
}

#ifdef TIMING_MPIEXEC
TEST_CASE("the table names the rank and host with the largest peak") {
  Job job;
  job.play_on(3, "", "start a rank 1 { touch_megabytes 200 } stop a");
  CHECK(job.profile().summarize(Fact::peak_memory).max_rank == 1);
  const std::string table = job.table();
  const std::size_t line = table.find("Peak memory");
  REQUIRE(line != std::string::npos);
  const std::string text = table.substr(line, table.find('\n', line) - line);
  CHECK(contains(text, "rank 1"));
  CHECK(contains(text, job.profile().rank_info[1].host.substr(0, 8)));
}
#endif

TEST_CASE("each thread's new stack maxima are reported with their region") {
  Job job;
  const std::string calls =
      "start top deeper 100000 { start a stop a } deeper 50000 { start less stop less } "
      "deeper 164000 { start b stop b } stop top ";
  const std::string script = calls + "threads 1 { " + calls + "}";
  for (const char* setting : {"TIMING_STACKCHECK=1", "DR_HOOK_STACKCHECK=yes"}) {
    job.play(setting, script);
    CHECK(count(job.outcome.err, "STACKCHECK") == 4);
    for (const std::string thread : {"1", "2"}) {
      const std::string line = "STACKCHECK Max stack usage by thread  " + thread + " =      1";
      CHECK(reported(job.outcome.err, line, "  a") >= 100'000);
      CHECK(reported(job.outcome.err, line, "  b") - reported(job.outcome.err, line, "  a") ==
            64'000);
    }
  }
}

TEST_CASE("new heap maxima are reported, with a traceback for trb") {
  Job job;
  const std::string script =
      "start main start a allocate 12000000 stop a free start less allocate 5000000 stop less free "
      "allocate 50000000 start b stop b free stop main";
  job.play("DR_HOOK_HEAPCHECK=yes", script);
  if (contains(job.outcome.err, "malloc is not the C library's")) {
    MESSAGE("skipped: a sanitizer has replaced malloc");
    return;
  }
  const std::string& said = job.outcome.err;
  CHECK(reported(said, " HEAPCHECK Max heap at end of routine =", " a") / 2'000'000 == 6);
  CHECK(reported(said, " HEAPCHECK Max heap at beg of routine =", " b") / 2'000'000 == 25);
  CHECK_FALSE(contains(said, "less"));
  CHECK_FALSE(contains(said, "libtiming.so"));
  job.play("TIMING_HEAPCHECK=trb", script);
  CHECK(contains(said, "1 \"main\""));
  CHECK(contains(said, "sources_script("));
}

TEST_CASE("long stretches outside all regions are reported with their neighbours") {
  Job job;
  const std::string calls =
      "start a advance 9 stop a advance 2.5 start b stop b advance 0.5 "
      "start a stop a advance 2 start b stop b advance 4 ";
  const std::string between =
      "libtiming: rank 0: no region covers 2.500 s between the stop of \"a\" and the start of "
      "\"b\"\n";
  job.play("TIMING_GAP_SECONDS=1", calls);
  CHECK(count(job.outcome.err, "no region covers") == 1);
  CHECK(contains(job.outcome.err, between));
  job.play("TIMING_GAP_SECONDS=1", "start main " + calls + "stop main");
  CHECK(count(job.outcome.err, "no region covers") == 0);
  job.play("TIMING_GAP_SECONDS=1 TIMING_GAP_DEPTH=1", "start main " + calls + "stop main");
  CHECK(count(job.outcome.err, "no region covers") == 2);
  CHECK(contains(job.outcome.err, between));
  CHECK(contains(job.outcome.err, "4.000 s between the stop of \"b\" and the stop of \"main\""));
}

TEST_CASE("the program can print the stack, and a strict abort does") {
  const std::string stack =
      "open regions on rank 0, thread 0, innermost first:\n"
      "      3 \"b\"\n      2 \"b\"\n      1 \"a\"\n";
  Job job;
  job.play("", "start a start b start b print_stack stop b stop b stop a");
  CHECK(job.outcome.err.starts_with("libtiming: " + stack));
  const Outcome strict =
      job.run("ulimit -c 0; TIMING_STRICT=1 sources_script 'start a start b start b stop c'");
  CHECK(strict.status == 128 + SIGABRT);
  CHECK(contains(strict.err, stack));
}

}  // namespace
}  // namespace timing::test
