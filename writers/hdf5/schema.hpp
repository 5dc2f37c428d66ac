// What the writer and the reader agree on. docs/file-format.md describes it for users.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "libtiming/profile/profile.hpp"
#include "writers/hdf5/library.hpp"

namespace timing::hdf5 {

inline constexpr std::string_view format_name = "libtiming";
/// Rises only for a change that older readers would misread. They skip new datasets.
inline constexpr std::int64_t format_version = 1;

inline constexpr std::size_t max_rows = std::size_t{1} << 26U;  ///< In a table; not for /threads.
inline constexpr std::size_t max_chunk_bytes = std::size_t{1} << 24U;
inline constexpr std::size_t max_text_bytes = max_chunk_bytes - 1;
inline constexpr std::int64_t max_tile_cells = 1 << 16;

/// In an edge's or path's per-rank value: see that of its timer. Most timers have one caller, so
/// this keeps a third of the noise out of the file.
inline constexpr std::int64_t same_as_timer = -2;

/// The tables that have per-rank values. Timers come first, because the others refer to them.
inline constexpr std::array per_rank_tables = {"timers", "edges", "paths"};

template <class Rows>
auto per_rank_values(Rows& rows) {
  return std::array{&rows.timer_values, &rows.edge_values, &rows.path_values};
}

/// The timer that a row of one of per_rank_tables stands for.
inline Index timer_of(const Shape& shape, std::size_t table, Index row) {
  return table == 0 ? row : table == 1 ? shape.edges[row].callee : shape.paths[row].timer;
}

/// How a row number is stored: -1 for none.
constexpr std::int64_t stored(Index row) { return row == no_index ? -1 : std::int64_t{row}; }

/// A row of /<table>/statistics/<metric>.
struct StoredSummary {
  double min;
  double max;
  double mean;
  double stddev;
  double sum;
  std::int64_t ranks;
  std::int32_t min_rank;
  std::int32_t max_rank;

  static Handle type();
};

/// A row of /index/<table>: a rectangle of the per-rank matrices that holds data. They are in
/// order of rank and then row, and those that share a rank share all their ranks.
struct Tile {
  std::int64_t first_row;
  std::int64_t rows;
  std::int64_t first_rank;
  std::int64_t ranks;

  static Handle type();
};

}  // namespace timing::hdf5
