#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "writers/hdf5/input.hpp"

namespace timing::hdf5 {

/// The [row, rank] matrices of one table. It reads only the tiles that the index lists, and keeps
/// the last block of ranks, so that reading all ranks in order unpacks each chunk once.
class MatrixReader {
 public:
  MatrixReader(hid_t file, const std::string& table, std::size_t rows, std::int32_t ranks);

  /// Fills `values` with the rank's rows, in its own order, and returns which rows those are.
  std::vector<Index> read_rank(std::int32_t rank, Table<std::int64_t>& values);
  /// As Result::across_ranks.
  std::vector<std::int64_t> across_ranks(std::span<const Index> rows, Metric metric);

 private:
  /// [rank][row]; empty for a metric that the file lacks.
  struct LoadedTile {
    Tile tile;
    std::vector<std::int64_t> position;
    std::array<std::vector<std::int64_t>, metrics.size()> values;
  };

  void read_index(const Dataset& index);
  Dataset sized(Dataset matrix) const;
  /// Null if the file lacks the metric.
  const Dataset* matrix(const MetricInfo& metric);
  void load_block(std::int32_t rank);

  std::int64_t rows_;
  std::int64_t ranks_;
  Range range_;
  Dataset position_;
  Group group_;
  std::array<std::optional<Dataset>, metrics.size()> matrices_;
  std::vector<Tile> tiles_;
  std::vector<LoadedTile> block_;
};

}  // namespace timing::hdf5
