#include "libtiming/profile/combine_threads.hpp"

#include <algorithm>
#include <utility>

namespace timing {
namespace {

void merge_column(Table<std::int64_t>& into, Metric metric, std::span<const std::int64_t> values,
                  const std::vector<Index>& rows) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    std::int64_t& cell = into.edit(rows[row], metric);
    cell = combine(info(metric).over_threads, cell, values[row]);
  }
}

void merge_table(Table<std::int64_t>& into, const Table<std::int64_t>& from,
                 const std::vector<Index>& rows) {
  for (const MetricInfo& metric : metrics) {
    merge_column(into, metric.metric, from.column(metric.metric), rows);
  }
}

}  // namespace

void ThreadCombiner::add(std::int32_t thread, RankProfile profile) {
  if (profile.timers.empty()) return;
  if (++threads_ == 1) {
    first_ = std::move(profile);
    first_thread_ = thread;
    return;
  }
  if (first_) merge(first_thread_, *std::exchange(first_, std::nullopt));
  merge(thread, std::move(profile));
}

void ThreadCombiner::merge(std::int32_t thread, RankProfile profile) {
  ShapeMap map = builder_.absorb(profile);
  rank_.fit_tables();
  merge_table(rank_.timer_values, profile.timer_values, map.timers);
  merge_table(rank_.edge_values, profile.edge_values, map.edges);
  merge_table(rank_.path_values, profile.path_values, map.paths);
  merge_column(rank_.timer_values, Metric::thread_sum, profile.timer_values.column(Metric::total),
               map.timers);
  merge_column(rank_.timer_values, Metric::threads, std::vector<std::int64_t>(map.timers.size(), 1),
               map.timers);
  for (OpenRegion region : profile.open) {
    region.path = map.paths[region.path];
    rank_.open.push_back(region);
  }
  for (const Problem& problem : profile.problems) {
    const auto known = std::find_if(rank_.problems.begin(), rank_.problems.end(), [&](auto& it) {
      return it.kind == problem.kind && it.name == problem.name && it.detail == problem.detail;
    });
    if (known == rank_.problems.end()) {
      rank_.problems.push_back(problem);
    } else {
      known->count += problem.count;
    }
  }
  rank_.threads.push_back({thread, std::move(map.timers), std::move(profile.timer_values)});
}

RankProfile ThreadCombiner::finish() && {
  RankProfile rank = std::move(first_ ? *first_ : rank_);
  rank.info()[Fact::threads] = threads_;
  return rank;
}

}  // namespace timing
