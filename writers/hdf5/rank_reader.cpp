#include "writers/hdf5/rank_reader.hpp"

#include <algorithm>

namespace timing::hdf5 {
namespace {

void resolve_same_as_timer(RankProfile& rank) {
  const auto tables = per_rank_values(rank);
  for (std::size_t table = 1; table < tables.size(); ++table) {
    for (const MetricInfo& metric : metrics) {
      if (!tables[table]->has(metric.metric)) continue;
      const auto column = tables[table]->edit(metric.metric);
      for (Index row = 0; row < column.size(); ++row) {
        if (column[row] != same_as_timer) continue;
        column[row] = rank.timer_values.at(timer_of(rank, table, row), metric.metric);
      }
    }
  }
}

bool on_lower_rank(const OpenRegion& a, const OpenRegion& b) { return a.rank < b.rank; }

}  // namespace

void RankReader::Positions::assign(std::vector<Index> rows, std::size_t all_rows) {
  positions_.resize(all_rows, no_index);
  for (const Index row : rows_) positions_[row] = no_index;
  rows_ = std::move(rows);
  for (Index at = 0; at < rows_.size(); ++at) positions_[rows_[at]] = at;
}

Index RankReader::Positions::of(Index row) const {
  if (positions_[row] == no_index) throw Failure("a rank refers to a row that it lacks");
  return positions_[row];
}

RankReader::RankReader(hid_t file, const Profile& profile)
    : profile_(profile), open_(profile.open) {
  std::stable_sort(open_.begin(), open_.end(), on_lower_rank);
  const Group index(file, "/index");
  index.rank_column(ranks_, profile.ranks);
  index.integers("thread_rows", ranks_, {0, max_rows}, &StoredRank::thread_rows);
  std::size_t thread_rows = 0;
  for (StoredRank& rank : ranks_) {
    rank.first_thread_row = std::exchange(thread_rows, thread_rows + rank.thread_rows);
  }
  for (std::size_t table = 0; table < per_rank_tables.size(); ++table) {
    matrices_.emplace_back(file, per_rank_tables[table], per_rank_values(profile)[table]->rows(),
                           profile.ranks);
  }

  if (thread_rows == 0) return;
  const Group threads(file, "/threads");
  const auto column = [&](std::string_view name) {
    Dataset dataset = threads.column(name);
    dataset.expect_size(thread_rows);
    return dataset;
  };
  threads_ = {column("thread"), column("timer"), {}};
  threads_->timer.expect_stored();
  for (const MetricInfo& metric : metrics) {
    if (threads.has(metric.name)) threads_->values.emplace_back(metric.metric, column(metric.name));
  }
}

auto RankReader::first_from(std::int32_t rank) const -> std::vector<StoredRank>::const_iterator {
  return std::partition_point(ranks_.begin(), ranks_.end(),
                              [&](const StoredRank& other) { return other.rank < rank; });
}

std::optional<std::int32_t> RankReader::after(std::int32_t rank) const {
  const auto found = first_from(rank + 1);
  if (found == ranks_.end()) return std::nullopt;
  return found->rank;
}

void RankReader::read_shape(std::int32_t rank, RankProfile& rows) {
  timers_.assign(matrices_[0].read_rank(rank, rows.timer_values), profile_.timers.size());
  rows.timers.reserve(timers_.rows().size());
  for (const Index row : timers_.rows()) rows.timers.push_back(profile_.timers[row]);

  for (const Index row : matrices_[1].read_rank(rank, rows.edge_values)) {
    const auto [caller, callee] = profile_.edges[row];
    rows.edges.push_back({timers_.of(caller), timers_.of(callee)});
  }

  paths_.assign(matrices_[2].read_rank(rank, rows.path_values), profile_.paths.size());
  for (const Index row : paths_.rows()) {
    auto [parent, timer] = profile_.paths[row];
    if (parent != no_index) {
      parent = paths_.of(parent);
      if (parent >= rows.paths.size()) throw Failure("a rank's path stands before its parent");
    }
    rows.paths.push_back({parent, timers_.of(timer)});
  }
}

void RankReader::read_threads(const StoredRank& rank, RankProfile& rows) {
  if (!threads_ || rank.thread_rows == 0) return;
  const auto read = [&](const Dataset& column, Range range) {
    return column.integers(rank.first_thread_row, rank.thread_rows, range);
  };
  const auto threads = read(threads_->thread, any_int32);
  const auto timers = read(threads_->timer, or_none(rows_of(profile_.timers)));
  for (std::size_t row = 0; row < threads.size(); ++row) {
    if (row == 0 || threads[row] != threads[row - 1]) {
      rows.threads.emplace_back().thread = static_cast<std::int32_t>(threads[row]);
    }
    if (timers[row] < 0) continue;
    rows.threads.back().timers.push_back(timers_.of(static_cast<Index>(timers[row])));
  }
  for (ThreadRows& thread : rows.threads) thread.values.resize(thread.timers.size());

  for (const auto& [metric, column] : threads_->values) {
    const auto values = read(column, {});
    std::size_t row = 0;
    for (ThreadRows& thread : rows.threads) {
      for (std::size_t at = 0; at < thread.timers.size(); ++at, ++row) {
        while (timers[row] < 0) ++row;
        if (values[row] != unknown) thread.values.edit(at, metric) = values[row];
      }
    }
  }
}

std::optional<RankProfile> RankReader::read(std::int32_t rank) {
  const auto found = first_from(rank);
  if (found == ranks_.end() || found->rank != rank) return std::nullopt;
  RankProfile rows;
  read_shape(rank, rows);
  resolve_same_as_timer(rows);
  read_threads(*found, rows);
  rows.metadata = profile_.metadata;
  if (const RankInfo* info = profile_.find_rank(rank)) rows.info() = *info;
  const auto [first, end] =
      std::equal_range(open_.begin(), open_.end(), OpenRegion{rank}, on_lower_rank);
  rows.open.assign(first, end);
  for (OpenRegion& region : rows.open) region.path = paths_.of(region.path);
  rows.place(rank, profile_.ranks);
  return rows;
}

}  // namespace timing::hdf5
