// Which rows a table shows, and in which order.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "writers/text/view.hpp"

namespace timing::text {

/// How a style ranks its rows where the options do not say.
struct Order {
  Sort sort = Sort::total;
  Stat stat = Stat::max;
};

/// Applies the filter, the threshold, top and the order to `timers`, which may repeat. `size` gives
/// the size of the row at a position, and the positions to show come back. Ties keep their order.
std::vector<Index> select_rows(const View& view, const std::vector<Index>& timers, Sort sort,
                               const std::function<double(Index)>& size);

/// The metric whose size decides on a row. It is total where the order is not by size, and
/// another time where a log lacks the one asked for.
Metric ranking_metric(const Table<Summary>& table, Sort sort);

/// The timers to show, in order.
std::vector<Index> select_timers(const View& view, Order own);

/// 0, 1, ... size - 1.
std::vector<Index> first_indices(std::size_t size);

struct TreeRow {
  Index row = 0;  ///< Of tree_values().
  Index timer = 0;
  Index depth = 0;  ///< 0 for an outermost region.
};

/// The values of the paths; for a source without paths, of the timers, which all stand outermost.
const Table<Summary>& tree_values(const Profile& profile);

/// Depth first. A path that is kept keeps its callers, and one that the filter matches its callees.
std::vector<TreeRow> select_tree(const View& view, Order own);

/// A line of a flame graph.
struct Frame : TreeRow {
  double self_ns = 0;  ///< The mean over all ranks, so that frames add up.
};

/// Formats that repeat or nest the callers of each path stop at this depth.
inline constexpr Index max_frame_depth = 256;

/// The tree, where a frame at the last depth has the self time of all that it calls.
std::vector<Frame> frames(const View& view);

}  // namespace timing::text
