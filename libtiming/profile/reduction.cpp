#include "libtiming/profile/reduction.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace timing {
namespace {

template <class Cell, class Lift>
void merge_table(Table<Accumulator>& into, const Table<Cell>& from, const std::vector<Index>& rows,
                 Lift lift) {
  for (const MetricInfo& metric : metrics) {
    const auto theirs = from.column(metric.metric);
    if (theirs.empty()) continue;
    const auto ours = into.edit(metric.metric);
    for (std::size_t row = 0; row < theirs.size(); ++row) ours[rows[row]].merge(lift(theirs[row]));
  }
}

/// The rows 0 to count - 1 in ascending order of `key(row)`.
template <class Key>
std::vector<Index> sorted_rows(std::size_t count, Key key) {
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  const auto before = [&](Index a, Index b) { return key(a) < key(b); };
  if (!std::is_sorted(rows.begin(), rows.end(), before))
    std::sort(rows.begin(), rows.end(), before);
  return rows;
}

std::vector<Index> inverse(const std::vector<Index>& order) {
  std::vector<Index> position(order.size());
  for (Index row = 0; row < order.size(); ++row) position[order[row]] = row;
  return position;
}

std::vector<Index> depth_first(const std::vector<Path>& paths, const std::vector<Index>& timer_at) {
  // Sorted by parent, each path's children are one run; parent + 1 wraps the outermost to 0.
  const auto by_parent = sorted_rows(paths.size(), [&](Index row) {
    return Path{paths[row].parent + 1, timer_at[paths[row].timer]};
  });
  std::vector<Index> run_start(paths.size() + 2);
  for (const Path& path : paths) ++run_start[static_cast<Index>(path.parent + 1) + 1];
  std::partial_sum(run_start.begin(), run_start.end(), run_start.begin());

  std::vector<Index> order;
  std::vector<Index> pending;
  const auto push_run = [&](Index run) {
    for (Index at = run_start[run + 1]; at > run_start[run]; --at) {
      pending.push_back(by_parent[at - 1]);
    }
  };
  for (push_run(0); !pending.empty();) {
    order.push_back(pending.back());
    pending.pop_back();
    push_run(order.back() + 1);
  }
  return order;
}

/// Each column takes the memory that the one before has left.
Table<Summary> summarize(Table<Accumulator>& table, const std::vector<Index>& order) {
  Table<Summary> summaries;
  summaries.resize(order.size());
  for (const MetricInfo& metric : metrics) {
    const auto from = table.release(metric.metric);
    if (from.empty()) continue;
    const auto to = summaries.edit(metric.metric);
    for (std::size_t row = 0; row < order.size(); ++row) to[row] = from[order[row]].summary();
  }
  return summaries;
}

auto identity_of(const Problem& problem) {
  return std::tie(problem.kind, problem.name, problem.detail);
}

}  // namespace

template <class Cell, class Lift>
void Reduction::add_tables(const BasicProfile<Cell>& other, Lift lift) {
  const ShapeMap map = builder_.absorb(other);
  partial_.fit_tables();
  merge_table(partial_.timer_values, other.timer_values, map.timers, lift);
  merge_table(partial_.edge_values, other.edge_values, map.edges, lift);
  merge_table(partial_.path_values, other.path_values, map.paths, lift);
  merge_table(partial_.step_values, other.step_values, map.steps, lift);

  partial_.ranks = std::max(partial_.ranks, other.ranks);
  partial_.rank_info.insert(partial_.rank_info.end(), other.rank_info.begin(),
                            other.rank_info.end());
  for (OpenRegion region : other.open) {
    region.path = map.paths[region.path];
    partial_.open.push_back(region);
  }
  add_problems(other.problems);
}

void Reduction::add(const RankProfile& rank) {
  const std::int32_t number = rank.info().rank;
  add_tables(rank, [number](std::int64_t value) { return Accumulator::of(value, number); });
  for (const auto& [key, value] : rank.metadata) add_metadata(key, value, number);
}

void Reduction::add(const PartialProfile& ranks) {
  add_tables(ranks, [](const Accumulator& value) -> const Accumulator& { return value; });
  for (const auto& [key, value] : ranks.metadata) {
    add_metadata(key, value, ranks.metadata_ranks.at(key));
  }
}

void Reduction::add_metadata(const std::string& key, const std::string& value, std::int32_t rank) {
  const auto [entry, is_new] = partial_.metadata_ranks.try_emplace(key, rank);
  if (!is_new && entry->second < rank) return;
  entry->second = rank;
  partial_.metadata[key] = value;
}

void Reduction::add_problems(const std::vector<Problem>& problems) {
  auto& known = partial_.problems;
  for (const Problem& problem : problems) {
    const std::hash<std::string> hash;
    const Index row = problems_.find_or_add(
        hash(problem.name) + 31 * hash(problem.detail), static_cast<Index>(known.size()),
        [&](Index at) { return identity_of(known[at]) == identity_of(problem); });
    if (row == known.size()) {
      known.push_back(problem);
      continue;
    }
    known[row].count += problem.count;
    known[row].ranks += problem.ranks;
    known[row].first_rank = std::min(known[row].first_rank, problem.first_rank);
  }
}

Profile Reduction::finish() && {
  PartialProfile& all = partial_;
  Profile profile;
  profile.ranks = all.ranks;
  profile.metadata = all.metadata;

  const auto timer_order = sorted_rows(all.timers.size(), [&](Index row) {
    return std::tie(all.timers[row].first, all.timers[row].name);
  });
  const auto timer_at = inverse(timer_order);
  profile.timers.reserve(timer_order.size());
  for (const Index row : timer_order) profile.timers.push_back(std::move(all.timers[row]));
  profile.timer_values = summarize(all.timer_values, timer_order);

  const auto edge_of = [&](Index row) {
    return Edge{timer_at[all.edges[row].caller], timer_at[all.edges[row].callee]};
  };
  const auto edge_order = sorted_rows(all.edges.size(), edge_of);
  for (const Index row : edge_order) profile.edges.push_back(edge_of(row));
  profile.edge_values = summarize(all.edge_values, edge_order);

  const auto path_order = depth_first(all.paths, timer_at);
  const auto path_at = inverse(path_order);
  for (const Index row : path_order) {
    const auto [parent, timer] = all.paths[row];
    profile.paths.push_back({parent == no_index ? no_index : path_at[parent], timer_at[timer]});
  }
  profile.path_values = summarize(all.path_values, path_order);

  const auto step_of = [&](Index row) {
    const auto [timer, bin] = all.steps[row];
    return StepBin{timer == no_index ? no_index : timer_at[timer], bin};
  };
  const auto step_order = sorted_rows(all.steps.size(), step_of);
  for (const Index row : step_order) profile.steps.push_back(step_of(row));
  profile.step_values = summarize(all.step_values, step_order);

  profile.rank_info = std::move(all.rank_info);
  std::sort(profile.rank_info.begin(), profile.rank_info.end(),
            [](const RankInfo& a, const RankInfo& b) { return a.rank < b.rank; });
  profile.open = all.open;
  for (OpenRegion& region : profile.open) region.path = path_at[region.path];
  std::sort(profile.open.begin(), profile.open.end());
  profile.problems = all.problems;
  std::sort(profile.problems.begin(), profile.problems.end());
  return profile;
}

Profile reduce(std::span<const RankProfile> ranks) {
  Reduction reduction;
  for (const RankProfile& rank : ranks) reduction.add(rank);
  return std::move(reduction).finish();
}

}  // namespace timing
