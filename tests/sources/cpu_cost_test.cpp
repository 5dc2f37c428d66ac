#include "tests/sources/job.hpp"

namespace timing::test {
namespace {

TEST_CASE("CPU time is read less often where a reading is slow, as with hundreds of threads") {
  const std::string calls =
      " repeat 10000 { start a advance 0.0001 stop a } repeat 5 { start b advance 0.01 stop b }";
  constexpr std::int64_t work_ns = 1'050'000'000;
  Job job;
  job.play("TIMING_SNAPSHOT_SECONDS=0", "cpu_reading_ns 500" + calls);
  CHECK(job.value("a", Metric::cpu_estimated) == 0);
  job.play("TIMING_SNAPSHOT_SECONDS=0", "cpu_reading_ns 10000" + calls);
  CHECK(job.fact(Fact::elapsed) < work_ns + work_ns / 100);
  CHECK(job.value("b", Metric::cpu_estimated) == 0);
}

}  // namespace
}  // namespace timing::test
