#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "writers/hdf5/output.hpp"
#include "writers/hdf5/schema.hpp"

namespace timing::hdf5 {

/// The [row, rank] matrices of one table: `position`, and one for each metric. It holds one block
/// of ranks at a time, and of that only the tiles in which some rank has a row.
class MatrixWriter {
 public:
  MatrixWriter(Output& output, hid_t table, std::size_t rows, std::size_t ranks,
               std::size_t block_ranks);

  /// The group per_rank.
  hid_t group() const { return group_; }
  /// Row i of `values` is row `rows[i]` of the table. Ranks come in ascending order.
  void add(std::size_t rank, std::span<const Index> rows, const Table<std::int64_t>& values);
  /// Returns the tiles that were written.
  std::vector<Tile> finish();

 private:
  struct Matrix {
    Handle dataset;
    /// By tile, and then [rank][row], so that a rank writes whole cache lines.
    std::vector<std::vector<std::int64_t>> tiles;
  };

  template <class Value>
  void scatter(Matrix& matrix, std::size_t rank, std::span<const Index> rows, Value value);
  Handle create(hid_t group, std::string_view name);
  void write_tile(Matrix& matrix, std::size_t tile);
  void write_block();

  Output& output_;
  Handle group_;
  std::size_t rows_;
  std::size_t ranks_;
  std::size_t block_ranks_;
  unsigned tile_shift_;    ///< A row's tile is `row >> tile_shift_`.
  std::size_t tile_rows_;  ///< Less than 1 << tile_shift_ only if there is one tile.
  std::size_t first_rank_ = 0;
  Matrix position_;
  std::array<Matrix, metrics.size()> values_;
  std::vector<std::int64_t> chunk_;
  std::vector<Tile> written_;
};

}  // namespace timing::hdf5
