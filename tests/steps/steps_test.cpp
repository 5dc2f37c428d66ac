#include "writers/analysis/steps.hpp"

#include "libtiming/profile/step_bins.hpp"
#include "libtiming/record/steps.hpp"
#include "tests/annotations/job.hpp"

using namespace timing;
using namespace timing::test;

namespace {

constexpr double millisecond_ns = 1e6;

Job run(int ranks, const std::string& arguments) {
#ifdef TIMING_MPIEXEC
  return Job(mpiexec(ranks) + "marked_steps " + arguments);
#else
  REQUIRE(ranks == 1);
  return Job("marked_steps " + arguments);
#endif
}

analysis::StepSeries series_of(const Job& job, Index timer) {
  for (const analysis::StepSeries& series : analysis::step_series(job.profile())) {
    if (series.timer == timer) return series;
  }
  return {};
}

}  // namespace

TEST_CASE("start-up stands apart from the steady state, which may end within a bin") {
  const Job job = run(1, "131 2");
  CHECK(job.profile().summarize(Fact::steps).sum == 131);
  const auto whole = series_of(job, no_index);
  CHECK(whole.startup_steps == 1);
  CHECK(whole.startup_ns == 10'003 * millisecond_ns);
  CHECK(whole.steady_steps == 130);
  CHECK(whole.steady_ns == 3 * millisecond_ns);
  CHECK(series_of(job, job.timer("main")).steady_ns == 3 * millisecond_ns);
  CHECK(series_of(job, job.timer("r2")).steady_ns == 2 * millisecond_ns);
  CHECK(series_of(job, job.timer("r2")).drift() == 0);
  CHECK(series_of(job, job.timer("set_up")).startup_ns == 10 * second_ns);
  CHECK(series_of(job, job.timer("set_up")).steady_ns == 0);
  CHECK(series_of(job, job.timer("output")).spans.empty());
}

TEST_CASE("a reset of the timers takes no time out of a step") {
  const Job job = run(1, "100 2 reset");
  CHECK(series_of(job, job.timer("r1")).steady_ns == millisecond_ns);
  CHECK(series_of(job, job.timer("r2")).steady_ns == 2 * millisecond_ns);
}

TEST_CASE("the series stays small over many steps") {
  const Job job = run(1, "100000 1");
  const auto whole = series_of(job, no_index);
  CHECK(whole.spans.size() == bin_of_step(99'999) + 1);
  CHECK(whole.spans.size() < 420);
  CHECK(whole.steady_steps == 99'999);
  CHECK(whole.steady_ns == millisecond_ns);
}

TEST_CASE("of many regions, those that take longest have a series") {
  const Job job = run(1, "10 300");
  CHECK(analysis::step_series(job.profile()).size() == record::step_series_per_rank + 1);
  CHECK(series_of(job, job.timer("r300")).steady_ns == 300 * millisecond_ns);
  CHECK(series_of(job, job.timer("r200")).spans.empty());
}

#ifdef TIMING_MPIEXEC
TEST_CASE("ranks may disagree on the number of steps") {
  const Job job = run(3, "62 2");
  CHECK(job.profile().summarize(Fact::steps).min == 62);
  CHECK(job.profile().summarize(Fact::steps).max == 68);
  CHECK(series_of(job, no_index).steady_steps == 67);
  CHECK(series_of(job, no_index).steady_ns == 3 * millisecond_ns);
  CHECK(series_of(job, job.timer("r1")).steady_ns == millisecond_ns);
}
#endif
