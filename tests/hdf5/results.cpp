#include "tests/hdf5/results.hpp"

#include <map>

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

}  // namespace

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
