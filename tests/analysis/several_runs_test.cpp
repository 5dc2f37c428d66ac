#include <doctest/doctest.h>

#include "tests/analysis/runs.hpp"
#include "writers/analysis/diff.hpp"
#include "writers/analysis/scaling.hpp"
#include "writers/text/diff_report.hpp"

namespace timing::test {
namespace {

using analysis::Comparison;
using Names = std::vector<std::string>;

Comparison compare(const std::vector<SharedResult>& results) {
  std::vector<analysis::Run> runs;
  runs.reserve(results.size());
  for (const auto& result : results) runs.push_back({"run" + std::to_string(runs.size()), result});
  return Comparison(std::move(runs));
}

/// What fails a gate at 10%.
Names failures(const std::vector<SharedResult>& results) {
  const Comparison runs = compare(results);
  const auto diff = analysis::diff(runs, {});
  Names names;
  for (const auto& found : analysis::regressions(runs, diff, {})) {
    names.push_back(found.row ? text::row_name(diff, *found.row) : "run");
  }
  return names;
}

SharedResult solver(double solve, double tiny = 0.01) {
  return even_job(1, {{"rest", 100}, {"solve", solve}, {"tiny", tiny}});
}

TEST_CASE("the gate fails what grew, and ignores what is too small to matter") {
  CHECK(failures({solver(10), solver(11)}).empty());
  CHECK(failures({solver(10), solver(11.01)}) == Names{"solve"});
  CHECK(failures({solver(10), solver(30)}) == Names{"run", "solve"});
  CHECK(failures({solver(10), solver(2)}).empty());
  CHECK(failures({solver(10), solver(10, 1)}).empty());
  CHECK(failures({solver(10), solver(10, 2)}) == Names{"tiny"});
}

TEST_CASE("the gate allows for the spread of several baselines") {
  CHECK(failures({solver(9), solver(10), solver(11), solver(13)}).empty());
  CHECK(failures({solver(9), solver(10), solver(11), solver(13.1)}) == Names{"solve"});
  CHECK(failures({solver(10), solver(10), solver(10), solver(12)}) == Names{"solve"});
}

TEST_CASE("the gate fails new work, but not a new name") {
  const auto before = even_job(1, {{"a", 0.5}, {"b", 0.5}});
  CHECK(failures({before, even_job(1, {{"a", 0.5}, {"c", 0.5}})}).empty());
  CHECK(failures({before, even_job(1, {{"a", 0.5}, {"b", 0.5}, {"c", 0.5}})}) == Names{"c"});
}

TEST_CASE("the gate passes ranks that wait longer because they got faster") {
  const auto with_quick = [](double quick, double network) {
    return job(2, [&](int rank) {
      const double work = rank == 0 ? 10 : quick;
      return with_mpi(make_rank(rank, 2, {{"work", work}, {"MPI_Wait", 10 - work + network}}));
    });
  };
  CHECK(failures({with_quick(9, 0), with_quick(5, 0)}).empty());
  CHECK(failures({with_quick(9, 0), with_quick(9, 0.5)}) == Names{"MPI_Wait"});
}

TEST_CASE("runs that cannot be judged are refused") {
  const auto killed = job(1, [](int) {
    RankProfile rank = make_rank(0, 2, {{"solve", 1}});
    rank.info().finished = false;
    return rank;
  });
  CHECK_THROWS_WITH(failures({solver(10), killed}),
                    "run1 is unfinished, so the gate cannot judge it");
  CHECK_THROWS_WITH(analysis::scaling(compare({solver(10), killed}), {}),
                    "run1 is unfinished, so it has no speed-up");
  const auto part = job(1, [](int) { return make_rank(1, 2, {{"solve", 1}}); });
  CHECK_THROWS_WITH(failures({solver(10), part}),
                    "run1 lacks some of its ranks, so the gate cannot judge it");
  CHECK(compare({solver(10), part}).notes() == Names{"run1 has 1 of its 2 ranks."});
  CHECK_THROWS_WITH(failures({solver(10), even_job(1, {{"other", 1}})}),
                    "the runs have no timer in common, so the gate cannot judge them");
}

TEST_CASE("paths tell the callers of one timer apart") {
  const Comparison runs = compare({even_job(1, {{"a", 3}, {"a/fft", 2}, {"b", 2}, {"b/fft", 1}}),
                                   even_job(1, {{"b", 7}, {"b/fft", 6}, {"a", 2}, {"a/fft", 1}})});
  const auto by_timer = analysis::diff(runs, {});
  CHECK(text::row_name(by_timer, by_timer.rows[0]) == "fft");
  CHECK(by_timer.rows[0].effect_ns == 4e9);
  const auto by_path = analysis::diff(runs, {.by_path = true});
  CHECK(text::row_name(by_path, by_path.rows[0]) == "b > fft");
  CHECK(by_path.rows[0].effect_ns == 5e9);
  CHECK(text::row_name(by_path, by_path.rows[1]) == "a > fft");
  CHECK(by_path.rows[1].effect_ns == -1e9);
}

TEST_CASE("the mean shows what the maximum hides") {
  const Comparison runs =
      compare({even_job(4, {{"main", 9}, {"main/work", 9}}), one_slow_rank_with_mpi()});
  const auto work_change = [&](bool mean) {
    const auto diff = analysis::diff(runs, {.mean = mean});
    return std::find_if(diff.rows.begin(), diff.rows.end(), [](auto& row) { return row.row == 1; })
        ->effect_ns;
  };
  CHECK(work_change(false) == 0);
  CHECK(work_change(true) == -6e9);
}

TEST_CASE("weak scaling is efficient while the time stays the same") {
  const auto scaling = analysis::scaling(
      compare({even_job(8, {{"work", 900}, {"halo", 900}}), even_job(2, {{"work", 900}})}),
      {.weak = true});
  CHECK(scaling.runs == std::vector<std::size_t>{1, 0});
  CHECK(scaling.run[1].efficiency == 0.5);
  CHECK(scaling.run[1].speedup == 2);
  CHECK(scaling.run[1].core_hours == 4);
  CHECK(scaling.timers[0].points[1].efficiency == 1);
  CHECK(std::isnan(scaling.timers[1].points[1].efficiency));
  REQUIRE(scaling.bottlenecks.size() == 1);
  CHECK(scaling.bottlenecks[0].timer == 1);
  CHECK(scaling.bottlenecks[0].lost_ns == 900e9);
}

TEST_CASE("cores count threads, and must differ") {
  RankProfile rank = make_rank(0, 1, {{"work", 1}});
  rank.metadata["omp_threads"] = "6";
  CHECK(analysis::cores_of(reduce(rank)) == 6);
  const Comparison runs = compare({solver(100), solver(0)});
  CHECK_THROWS_AS(analysis::scaling(runs, {}), Error);
  CHECK_THROWS_WITH(analysis::scaling(runs, {.cores = {1, 2, 4}}),
                    "3 numbers of cores were given for 2 runs");
  CHECK(analysis::scaling(runs, {.cores = {1, 2}}).run[1].efficiency ==
        doctest::Approx(1).epsilon(1e-3));
}

}  // namespace
}  // namespace timing::test
