#include <doctest/doctest.h>

#include "tests/analysis/runs.hpp"
#include "writers/analysis/distortion.hpp"
#include "writers/analysis/distribution.hpp"
#include "writers/analysis/efficiency.hpp"
#include "writers/analysis/steps.hpp"
#include "writers/text/closing_sections.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/names.hpp"
#include "writers/text/ranks_report.hpp"

namespace timing::test {
namespace {

using analysis::Role;
using Sentences = std::vector<std::string>;

Role role_of(const SharedResult& result, std::string_view name) {
  for (const analysis::Imbalance& timer : analysis::imbalances(result->profile())) {
    if (result->profile().timers[timer.timer].name == name) return timer.role;
  }
  throw Error("no such timer");
}

/// Each rank spends `work[rank]` seconds in "update", and the rest of 10 s in "exchange".
SharedResult update_and_exchange(const std::vector<double>& work) {
  const auto ranks = static_cast<int>(work.size());
  return job(ranks, [&](int rank) {
    return make_rank(rank, ranks, {{"update", work[rank]}, {"exchange", 10 - work[rank]}});
  });
}

analysis::StepSeries run_steps(int steps, const std::function<double(int)>& seconds_of) {
  RankProfile rank = make_rank(0, 1, {{"main", 1}});
  add_steps(rank, "", steps, seconds_of);
  return analysis::step_series(reduce(rank)).at(0);
}

Sentences slow_hosts(const std::vector<double>& work) {
  const auto result = update_and_exchange(work);
  Sentences names;
  const auto times = analysis::timer_by_rank(*result, 0, Metric::self);
  for (const auto& host : analysis::slow_hosts(result->profile(), times))
    names.push_back(host.host);
  return names;
}

TEST_CASE("one slow rank gives the efficiencies worked out by hand, and is named") {
  CHECK(text::closing_sections(one_slow_rank_with_mpi()->profile()) == R"(
Efficiency: mean time outside and inside MPI calls, and the POP metrics
Region       Useful s  Useful max  Rank  MPI s  Load balance  Communication  Parallel
(whole run)     3.000       9.000     2  6.000         33.3%         100.0%     33.3%
main            3.000       9.000     2  6.000         33.3%         100.0%     33.3%
work            3.000       9.000     2  0.000         33.3%         100.0%     33.3%

Findings
- 'work' has the largest self time: 9.00 s on rank 2 (node1), 100% of the run.
- The other ranks wait for rank 2 (node1), which works 6.00 s longer than the mean, 67% of the run.
  It is slow in 'work': 9.00 s against a mean of 3.00 s.
)");
}

TEST_CASE("ranks that are slow in turn lose communication efficiency, not load balance") {
  const auto result = job(2, [](int rank) {
    const double first = rank == 0 ? 4 : 1;
    return with_mpi(make_rank(
        rank, 2, {{"a", 5}, {"a/MPI_Barrier", 5 - first}, {"b", 5}, {"b/MPI_Allreduce", first}}));
  });
  const auto run = analysis::run_efficiency(result->profile()).value();
  CHECK(run.load_balance() == 1);
  CHECK(run.communication() == 0.5);
  const auto region = analysis::region_efficiency(result->profile(), 0).value();
  CHECK(region.load_balance() == 0.625);
  CHECK(region.communication() == 0.8);
  CHECK(region.parallel() == 0.5);
  CHECK_FALSE(analysis::region_efficiency(result->profile(), 1));

  const Sentences found = text::findings(result->profile());
  REQUIRE(found.size() == 3);
  CHECK(found[1].starts_with("The costliest imbalance is in 'a': 4.00 s on rank 0"));
  CHECK(found[2] ==
        "Even the busiest rank spends 50% of its time in MPI calls. Over all ranks, "
        "'MPI_Barrier' has 50% of the MPI time.");
}

TEST_CASE("waiting is not blamed when MPI calls are not timed") {
  const auto result = job(4, [](int rank) { return one_slow_rank(rank, "main/wait"); });
  CHECK_FALSE(analysis::run_efficiency(result->profile()));
  CHECK(text::findings(result->profile()).at(1) ==
        "The costliest imbalance is in 'work': 9.00 s on rank 2 (node1) against a mean of 3.00 s. "
        "Even shares would save up to 6.00 s, 67% of the run.");
  CHECK(role_of(result, "wait") == Role::waiting);

  for (const auto& work : std::vector<std::vector<double>>{
           {2, 2, 10, 2}, {10, 10, 2, 10}, {10, 3}, {3, 10}, {10, 0, 0, 0}, {9.5, 8, 7, 6}}) {
    CAPTURE(work[1]);
    CHECK(role_of(update_and_exchange(work), "update") == Role::work);
    CHECK(role_of(update_and_exchange(work), "exchange") == Role::probably_waiting);
  }
}

TEST_CASE("the cause is found where its own time is nearly zero on the other ranks") {
  for (const int ranks : {2, 4, 16}) {
    for (const char* meeting : {"halo", "borders"}) {
      if (ranks == 2 && meeting == std::string_view("borders"))
        continue;  // Nothing tells them apart.
      const auto result = job(ranks, [&](int rank) {
        const double work = rank == ranks / 2 ? 3.2 : 0.004;
        return make_rank(rank, ranks,
                         {{meeting, 3.6 - work}, {"radiate", work}, {"glue", 0.001 * (rank + 1)}});
      });
      CAPTURE(ranks);
      CHECK(role_of(result, meeting) == Role::probably_waiting);
      CHECK(role_of(result, "glue") == Role::work);
      CHECK(text::findings(result->profile())
                .at(1)
                .starts_with("The costliest imbalance is in 'radiate'"));
    }
  }
}

TEST_CASE("each kind of problem has its own words") {
  Profile profile;
  profile.problems = {{problem::limit, "names", "", 5000, 1, 3},
                      {problem::limit, "metadata"},
                      {problem::unknown_id, "77"},
                      {problem::bad_setting, "TIMING_STRICT", "maybe"},
                      {problem::local_only}};
  CHECK(text::join(text::problem_findings(profile), "\n") ==
        "The limit on names was passed 5,000 times on 3 ranks (first on rank 1); those calls are "
        "in the row (over limit).\n"
        "The limit on metadata was passed 1 time on rank 0.\n"
        "The id 77, which timing_register never gave, was ignored 1 time on rank 0.\n"
        "The value 'maybe' of 'TIMING_STRICT' is not valid, and was ignored on rank 0.\n"
        "This result was written outside MPI, so it has the timings of rank 0 only.");
}

TEST_CASE("only whole words mark a timer as waiting") {
  for (const char* name : {"halo_wait", "haloWait", "Barrier", "mp_waitall_1", "mp_maxloc_dv"}) {
    CHECK(analysis::is_waiting({name}));
  }
  for (const char* name : {"kuwait", "mp_thompson", "temp_sum", "barriers_of_ice", ""}) {
    CHECK_FALSE(analysis::is_waiting({name}));
  }
}

TEST_CASE("a timer on one rank costs what the others could have shared") {
  const auto result = job(4, [](int rank) {
    return rank == 0 ? make_rank(0, 4, {{"write", 8}, {"meet", 0}})
                     : make_rank(rank, 4, {{"meet", 8}});
  });
  CHECK(analysis::imbalances(result->profile()).front().cost_ns() == 6e9);
  CHECK(text::findings(result->profile()).at(1).ends_with("It runs on only 1 of 4 ranks."));
}

TEST_CASE("a missing rank is not a rank that did no work") {
  const auto result = job(2, [](int rank) { return make_rank(rank, 4, {{"work", 8}}); });
  CHECK(analysis::imbalances(result->profile()).front().cost_ns() == 0);
  CHECK(contains(text::imbalance_report(*result, 5, false), "over 2 of 4 ranks of a partial job"));
}

TEST_CASE("a host is slow only if its ranks are slow together") {
  CHECK(slow_hosts({1, 1, 2, 2}) == Sentences{"node1"});
  CHECK(slow_hosts({1, 1.02, 0.99, 1, 1.3, 1.31, 1, 1.01, 1.5, 1.6}) ==
        Sentences{"node4", "node2"});
  CHECK(slow_hosts({1, 1, 9, 1}).empty());
  CHECK(slow_hosts({1, 1, 1.05, 1.05}).empty());
  CHECK(slow_hosts({1, 2, 3, 4, 5, 6, 7, 8}).empty());
  CHECK(slow_hosts({1, 9}).empty());
}

TEST_CASE("a host that is slow in one timer is found although other work hides it") {
  const auto result = job(8, [](int rank) {
    return make_rank(rank, 8, {{"mesh", 50.0 + 4 * rank}, {"flux", rank / 2 == 1 ? 30.0 : 20.0}});
  });
  CHECK(text::findings(*result).back() ==
        "Slow host: node1 (30.0 s on its 2 ranks). Over all ranks, the median self time of 'flux' "
        "is 20.0 s.");
}

TEST_CASE("a histogram counts every rank once") {
  const std::vector<analysis::RankValue> values{{0, 10}, {1, 6}, {2, 5}, {3, 2}};
  CHECK(analysis::histogram(values, 2) ==
        std::vector<analysis::HistogramBin>{{2, 6, 2}, {6, 10, 2}});
  CHECK(analysis::histogram({values.data(), 1}, 5) ==
        std::vector<analysis::HistogramBin>{{10, 10, 1}});
}

TEST_CASE("short timers and problems are findings") {
  RankProfile rank = make_rank(0, 1,
                               {{"main", 10},
                                {"main/dot", 0.5, 10'000'000},
                                {"main/flux", 1, 1'000'000},
                                {"main/rare", 1e-7, 10}});
  rank.problems = {{problem::unmatched_stop, "flx", "step", 1000}};
  CHECK(text::findings(reduce(rank)) ==
        Sentences{"'main' has the largest self time: 8.50 s, 85% of the run.",
                  "Timing costs about 20 ns a call, which distorts 'dot' (50 ns a call). Time the "
                  "loop around it.",
                  "'flx' was stopped 1,000 times without a start, inside 'step', on rank 0."});
  rank.info()[Fact::overhead] = 11'000'011 * 40;
  const Profile measured = reduce(rank);
  CHECK(analysis::pair_cost_ns(measured) == 40);
  CHECK(text::findings(measured).at(2) == "Timing itself took about 440 ms, 4% of the run.");
}

TEST_CASE("start-up is set apart from the steady state") {
  const auto warm = run_steps(1000, [](int step) { return step == 0 ? 30 : step < 10 ? 4 : 2; });
  CHECK(warm.startup_steps == 10);
  CHECK(warm.startup_ns == 66e9);
  CHECK(warm.steady_steps == 990);
  CHECK(warm.steady_ns == 2e9);
  CHECK(warm.drift() == 0);
  CHECK(run_steps(40, [](int step) { return 1 + step % 2; }).steady_ns ==
        doctest::Approx(1.5e9).epsilon(0.02));
  CHECK(run_steps(1, [](int) { return 3; }).steady_ns == 3e9);
  CHECK(run_steps(2, [](int step) { return step == 0 ? 9 : 1; }).steady_ns == 1e9);
  CHECK(std::isnan(run_steps(7, [](int) { return 3; }).drift()));
}

TEST_CASE("drift is a trend, not one long step") {
  const auto growing = run_steps(40, [](int step) { return 100 + step; });
  CHECK(growing.startup_steps == 0);
  CHECK(growing.early_ns == 104.5e9);
  CHECK(growing.late_ns == 134.5e9);
  CHECK(growing.drifts);
  CHECK_FALSE(run_steps(40, [](int step) { return step == 39 ? 50 : 1; }).drifts);
}

TEST_CASE("steps are shown for ranks that disagree on their number") {
  const auto result = job(2, [](int rank) {
    RankProfile own = make_rank(rank, 2, {{"solve", 20}, {"halo", 20}});
    const int steps = rank == 0 ? 17 : 16;
    const auto solve = [](int step) { return step < 9 ? 1 : 1.25; };
    add_steps(own, "", steps, [&](int step) { return (step == 0 ? 10 : 1) + solve(step); });
    add_steps(own, "solve", steps, solve);
    add_steps(own, "halo", steps, [](int) { return 1; });
    return own;
  });
  CHECK(text::closing_sections(result->profile()) == R"(
Steps: 17 (only 16 on rank 1). Start-up: 1 step, 11.0 s. Steady state: 2.12 s a step.
Region       Start-up s  Steady s/step  First quarter  Last quarter   Drift
(whole run)      11.000          2.125          2.000         2.250  +12.5%
solve             1.000          1.125          1.000         1.250  +25.0%
halo              1.000          1.000          1.000         1.000    0.0%

Findings
- 'solve' has the largest self time: 20.0 s on rank 0 (node0), 50% of the run.
- Steps get slower: 2.00 s in the first quarter of the steady state, and 2.25 s in the last. Most of
  the change is in 'solve'.
)");
}

TEST_CASE("long and hostile names stay apart, printable and within 100 columns") {
  const std::string stem = "main/\x1b[31m" + std::string(300, 'x');
  const auto result = job(2, [&](int rank) {
    return with_mpi(
        make_rank(rank, 2, {{"main", 9}, {stem + "A", 1.0 + 4 * rank}, {stem + "B", 2}}));
  });
  const std::string out =
      text::imbalance_report(*result, 9, false) + text::closing_sections(result->profile());
  CHECK_FALSE(contains(out, "\x1b"));
  CHECK(count(out, "xB ") == 3);
  for (const std::string& line : text::split(out, '\n')) CHECK(line.size() <= 100);
}

TEST_CASE("any run can be reported") {
  for (int seed = 0; seed < 60; ++seed) {
    const int ranks = 1 + seed % 5;
    const auto result = job(ranks, [&](int rank) { return random_rank(seed, rank, ranks, seed); });
    std::string out =
        text::closing_sections(result->profile()) + text::imbalance_report(*result, 99, false);
    for (Index timer = 0; timer < result->profile().timers.size(); ++timer) {
      out += text::distribution_report(*result, timer, Metric::total, 3);
    }
    CHECK_FALSE(contains(out, "nan"));
  }
}

}  // namespace
}  // namespace timing::test
