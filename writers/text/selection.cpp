#include "writers/text/selection.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "writers/analysis/run.hpp"

namespace timing::text {
namespace {

using Size = std::function<double(Index)>;

bool matches(const std::string& name, const std::string& filter) {
  return name.find(filter) != std::string::npos || fnmatch(filter.c_str(), name.c_str(), 0) == 0;
}

/// Of `rows`, those that pass the threshold and top, largest first.
std::vector<Index> largest(const Options& options, std::vector<Index> rows, std::size_t all_rows,
                           const Size& size) {
  std::vector<double> sizes(all_rows);
  double most = 0;
  for (Index row = 0; row < sizes.size(); ++row) {
    sizes[row] = size(row);
    most = std::fmax(most, sizes[row]);
  }
  if (options.threshold > 0) {
    std::erase_if(rows, [&](Index row) { return sizes[row] < options.threshold * most; });
  }
  analysis::sort_largest_first(rows, [&](Index row) { return sizes[row]; });
  if (options.top > 0 && options.top < rows.size()) rows.resize(options.top);
  return rows;
}

void order_by_label(const View& view, std::vector<Index>& rows, const std::vector<Index>& timers,
                    Sort sort) {
  if (sort != Sort::name && sort != Sort::first) return;
  std::stable_sort(rows.begin(), rows.end(), [&](Index left, Index right) {
    return sort == Sort::first ? timers[left] < timers[right]
                               : view.name(timers[left]) < view.name(timers[right]);
  });
}

Size size_in(const View& view, const Table<Summary>& table, Order own) {
  const Metric metric = ranking_metric(table, view.options().sort.value_or(own.sort));
  const Stat stat = view.options().stat.value_or(own.stat);
  return
      [&view, &table, metric, stat](Index row) { return view.value(table.at(row, metric), stat); };
}

std::vector<Path> tree_paths(const Profile& profile) {
  std::vector<Path> paths = profile.paths;
  if (paths.empty()) {
    for (Index timer = 0; timer < profile.timers.size(); ++timer)
      paths.push_back({no_index, timer});
  }
  return paths;
}

/// Siblings come in the order that they have in `rows`.
std::vector<TreeRow> depth_first(const std::vector<Path>& paths, const std::vector<Index>& rows) {
  Index first_root = no_index;
  std::vector<Index> first_child(paths.size(), no_index);
  std::vector<Index> next_sibling(paths.size(), no_index);
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    const Index parent = paths[*row].parent;
    next_sibling[*row] = std::exchange(parent == no_index ? first_root : first_child[parent], *row);
  }
  std::vector<TreeRow> tree;
  std::vector<TreeRow> pending;
  const auto schedule = [&](Index row, Index depth) {
    if (row != no_index) pending.push_back({row, paths[row].timer, depth});
  };
  for (schedule(first_root, 0); !pending.empty();) {
    const TreeRow next = tree.emplace_back(pending.back());
    pending.pop_back();
    schedule(next_sibling[next.row], next.depth);
    schedule(first_child[next.row], next.depth + 1);
  }
  return tree;
}

}  // namespace

std::vector<Index> first_indices(std::size_t size) {
  std::vector<Index> indices(size);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Metric ranking_metric(const Table<Summary>& table, Sort sort) {
  if (sort == Sort::calls) return Metric::calls;
  const auto preferred = sort == Sort::self ? Metric::self : Metric::total;
  for (const Metric metric : {preferred, Metric::total, Metric::self}) {
    if (measured(table, metric)) return metric;
  }
  return Metric::cpu;
}

std::vector<Index> select_rows(const View& view, const std::vector<Index>& timers, Sort sort,
                               const Size& size) {
  std::vector<Index> rows = first_indices(timers.size());
  std::erase_if(rows,
                [&](Index row) { return !matches(view.name(timers[row]), view.options().filter); });
  rows = largest(view.options(), std::move(rows), timers.size(), size);
  order_by_label(view, rows, timers, sort);
  return rows;
}

std::vector<Index> select_timers(const View& view, Order own) {
  const Profile& profile = view.profile();
  return select_rows(view, first_indices(profile.timers.size()),
                     view.options().sort.value_or(own.sort),
                     size_in(view, profile.timer_values, own));
}

const Table<Summary>& tree_values(const Profile& profile) {
  return profile.paths.empty() ? profile.timer_values : profile.path_values;
}

std::vector<TreeRow> select_tree(const View& view, Order own) {
  const Options& options = view.options();
  const std::vector<Path> paths = tree_paths(view.profile());
  std::vector<Index> timers(paths.size());
  std::vector<Index> depths(paths.size());
  std::vector<bool> matched(paths.size());
  std::vector<Index> rows;
  for (Index row = 0; row < paths.size(); ++row) {
    const auto [parent, timer] = paths[row];
    timers[row] = timer;
    depths[row] = parent == no_index ? 0 : depths[parent] + 1;
    matched[row] =
        (parent != no_index && matched[parent]) || matches(view.name(timer), options.filter);
    if (matched[row] && (options.depth == 0 || depths[row] < options.depth)) rows.push_back(row);
  }

  const Size size = size_in(view, tree_values(view.profile()), own);
  std::vector<bool> kept(paths.size());
  for (Index row : largest(options, std::move(rows), paths.size(), size)) {
    for (; row != no_index && !kept[row]; row = paths[row].parent) kept[row] = true;
  }
  rows = first_indices(paths.size());
  std::erase_if(rows, [&](Index row) { return !kept[row]; });
  analysis::sort_largest_first(rows, size);
  order_by_label(view, rows, timers, options.sort.value_or(own.sort));
  return depth_first(paths, rows);
}

std::vector<Frame> frames(const View& view) {
  std::vector<Frame> all;
  for (const TreeRow& row : select_tree(view, {Sort::first})) {
    const double self = view.mean_all(tree_values(view.profile()).at(row.row, Metric::self));
    if (row.depth < max_frame_depth) {
      all.push_back({row, self});
    } else {
      all.back().self_ns += self;
    }
  }
  return all;
}

}  // namespace timing::text
