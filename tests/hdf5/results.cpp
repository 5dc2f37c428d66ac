#include "tests/hdf5/results.hpp"

#include <map>

#include "tests/support/profiles.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

void drop_unknown_metrics(Table<std::int64_t>& table) {
  Table<std::int64_t> kept;
  kept.resize(table.rows());
  for (const MetricInfo& metric : metrics) {
    const auto column = table.column(metric.metric);
    for (std::size_t row = 0; row < column.size(); ++row) {
      if (column[row] != unknown) kept.edit(row, metric.metric) = column[row];
    }
  }
  table = std::move(kept);
}

using Rows = std::initializer_list<std::initializer_list<std::int64_t>>;

Table<std::int64_t> table(std::initializer_list<Metric> columns, Rows rows) {
  Table<std::int64_t> values;
  for (const auto& row : rows) {
    values.resize(values.rows() + 1);
    const auto* cell = row.begin();
    for (const Metric metric : columns) values.edit(values.rows() - 1, metric) = *cell++;
  }
  return values;
}

constexpr std::int64_t s = 1'000'000'000;

RankProfile finished_rank() {
  using enum Metric;
  RankProfile rank;
  rank.metadata = {{"program", "demo"}, {"case", std::string("caf\xc3\xa9\0", 6)}};
  rank.timers = {{"main"}, {"solve", "solve.f90"}, {"MPI_Wait", "", true}};
  rank.timer_values =
      table({calls, total, self},
            {{1, 10 * s, 3 * s}, {40, 6 * s, 4 * s + 1}, {90, 3 * s - 1, 3 * s - 1}});
  rank.edges = {{0, 1}, {1, 2}, {0, 2}};
  rank.edge_values = table({calls, total}, {{40, 6 * s}, {80, 2 * s - 1}, {10, s}});
  rank.paths = {{no_index, 0}, {0, 1}, {1, 2}, {0, 2}};
  rank.path_values = table({total}, {{10 * s}, {6 * s}, {2 * s - 1}, {s}});
  rank.steps = {{1, 0}, {no_index, 65}};
  rank.step_values = table({calls, total}, {{1, s}, {2, 3 * s}});
  rank.info().host = "node1";
  rank.info()[Fact::elapsed] = 11 * s;
  rank.place(0, 3);
  return rank;
}

RankProfile unfinished_rank() {
  using enum Metric;
  RankProfile rank;
  rank.timers = {{"io"}, {"main"}, {"solve"}};
  rank.timer_values = table({calls, total, self}, {{2, s, s}, {1, 9 * s, s}, {50, 8 * s, 8 * s}});
  rank.edges = {{1, 2}};
  rank.edge_values = table({calls, total}, {{50, 8 * s}});
  rank.paths = {{no_index, 0}, {no_index, 1}, {1, 2}};
  rank.path_values = table({total}, {{s}, {9 * s}, {8 * s}});
  rank.threads = {{0, {1, 2}, table({total}, {{9 * s}, {8 * s}})}, {1, {0}, table({total}, {{s}})}};
  rank.open = {{1, 0, 2, 250}};
  rank.problems = {{"unmatched_stop", "flx", "solve", 7}};
  rank.info().host = "node2";
  rank.info().finished = false;
  rank.info()[Fact::threads] = 2;
  rank.place(1, 3);
  return rank;
}

}  // namespace

MemoryResult small_result() { return MemoryResult({finished_rank(), unfinished_rank()}); }

MemoryResult random_result(std::uint64_t seed, std::int32_t ranks, int paths) {
  std::vector<RankProfile> all;
  all.reserve(ranks);
  for (std::int32_t rank = 0; rank < ranks; ++rank) {
    all.push_back(random_rank(seed, rank, ranks, paths));
  }
  return MemoryResult(std::move(all));
}

void write_result(const std::filesystem::path& path, const Result& result) {
  hdf5::write(path, result.profile(), result.rank_stream());
}

std::vector<RankProfile> all_ranks(const Result& result) {
  std::vector<RankProfile> ranks;
  const RankStream next = result.rank_stream();
  while (auto rank = next()) ranks.push_back(std::move(*rank));
  return ranks;
}

std::vector<RankProfile> stored_ranks(const Result& result) {
  std::map<std::string_view, const Timer*> merged;
  for (const Timer& timer : result.profile().timers) merged[timer.name] = &timer;
  std::vector<RankProfile> ranks = all_ranks(result);
  for (RankProfile& rank : ranks) {
    rank.metadata = result.profile().metadata;
    rank.problems.clear();
    rank.steps.clear();
    rank.step_values = {};
    for (Timer& timer : rank.timers) {
      timer.file = merged.at(timer.name)->file;
      timer.mpi_call = merged.at(timer.name)->mpi_call;
    }
    drop_unknown_metrics(rank.timer_values);
    drop_unknown_metrics(rank.edge_values);
    drop_unknown_metrics(rank.path_values);
    for (ThreadRows& thread : rank.threads) drop_unknown_metrics(thread.values);
  }
  return ranks;
}

std::string refusal(const std::filesystem::path& path) {
  try {
    all_ranks(*hdf5::open(path));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace timing::test
