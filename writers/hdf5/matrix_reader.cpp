#include "writers/hdf5/matrix_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "writers/hdf5/transpose.hpp"

namespace timing::hdf5 {
namespace {

/// Of one matrix in a block of several ranks. The writer stays below it.
constexpr std::int64_t max_block_cells = 1 << 23;

bool covers(const Tile& tile, std::int64_t rank) {
  return tile.first_rank <= rank && rank < tile.first_rank + tile.ranks;
}

std::vector<std::int64_t> by_rank(const Dataset& matrix, const Tile& tile, Range range) {
  const auto cells = matrix.integers(tile, range);
  std::vector<std::int64_t> turned(cells.size());
  transpose(cells, tile.ranks, turned);
  return turned;
}

}  // namespace

MatrixReader::MatrixReader(hid_t file, const std::string& table, std::size_t rows,
                           std::int32_t ranks)
    : rows_(static_cast<std::int64_t>(rows)),
      ranks_(ranks),
      range_{table == per_rank_tables[0] ? unknown : same_as_timer},
      position_(sized(Group(file, "/" + table).matrix("position"))),
      group_(file, "/" + table + "/per_rank") {
  read_index(Group(file, "/index").column(table));
}

void MatrixReader::read_index(const Dataset& index) {
  std::int64_t block_cells = 0;
  index.each_record<Tile>(Tile::type(), [&](std::size_t, const Tile& tile) {
    const bool inside = Range{0, rows_}.holds(tile.first_row) &&
                        Range{1, rows_ - tile.first_row}.holds(tile.rows) &&
                        Range{0, ranks_}.holds(tile.first_rank) &&
                        Range{1, ranks_ - tile.first_rank}.holds(tile.ranks);
    if (!inside) index.fail("has a tile outside its table");
    const Tile last = tiles_.empty() ? Tile{} : tiles_.back();
    if (tile.first_rank >= last.first_rank + last.ranks) {
      block_cells = 0;
    } else if (tile.first_rank != last.first_rank || tile.ranks != last.ranks ||
               tile.first_row < last.first_row + last.rows) {
      index.fail("is out of order");
    }
    block_cells += tile.rows * tile.ranks;
    if (tile.rows * tile.ranks > max_tile_cells ||
        (tile.ranks > 1 && block_cells > max_block_cells)) {
      index.fail("declares tiles that are too large");
    }
    tiles_.push_back(tile);
  });
}

Dataset MatrixReader::sized(Dataset matrix) const {
  matrix.expect_size(rows_, ranks_);
  return matrix;
}

const Dataset* MatrixReader::matrix(const MetricInfo& metric) {
  auto& opened = matrices_[index_of(metric.metric)];
  if (!opened && group_.has(metric.name)) opened = sized(group_.matrix(metric.name));
  return opened ? &*opened : nullptr;
}

void MatrixReader::load_block(std::int32_t rank) {
  if (!block_.empty() && covers(block_.front().tile, rank)) return;
  block_.clear();
  std::vector<LoadedTile> block;
  auto tile = std::partition_point(tiles_.begin(), tiles_.end(), [&](const Tile& other) {
    return other.first_rank + other.ranks <= rank;
  });
  for (; tile != tiles_.end() && covers(*tile, rank); ++tile) {
    block.push_back({*tile, by_rank(position_, *tile, {-1, rows_ - 1}), {}});
  }
  for (const MetricInfo& metric : metrics) {
    const Dataset* dataset = matrix(metric);
    if (dataset == nullptr) continue;
    for (LoadedTile& loaded : block) {
      loaded.values[index_of(metric.metric)] = by_rank(*dataset, loaded.tile, range_);
    }
  }
  block_ = std::move(block);
}

std::vector<Index> MatrixReader::read_rank(std::int32_t rank, Table<std::int64_t>& values) {
  load_block(rank);
  const auto of_rank = [rank](const Tile& tile, std::span<const std::int64_t> cells) {
    return cells.subspan((rank - tile.first_rank) * tile.rows, tile.rows);
  };
  std::size_t count = 0;
  for (const LoadedTile& loaded : block_) {
    for (const std::int64_t at : of_rank(loaded.tile, loaded.position)) count += at >= 0 ? 1 : 0;
  }
  std::vector<Index> rows(count, no_index);
  values.resize(count);

  for (const LoadedTile& loaded : block_) {
    const auto positions = of_rank(loaded.tile, loaded.position);
    for (std::size_t row = 0; row < positions.size(); ++row) {
      const std::int64_t at = positions[row];
      if (at < 0) continue;
      if (at >= std::ssize(rows) || rows[at] != no_index) {
        position_.fail(fmt::format("gives rank {} no order", rank));
      }
      rows[at] = static_cast<Index>(loaded.tile.first_row + row);
    }
    for (const MetricInfo& metric : metrics) {
      const auto& all = loaded.values[index_of(metric.metric)];
      if (all.empty()) continue;
      const auto cells = of_rank(loaded.tile, all);
      if (std::all_of(cells.begin(), cells.end(), [](auto cell) { return cell == unknown; })) {
        continue;
      }
      const auto column = values.edit(metric.metric);
      for (std::size_t row = 0; row < positions.size(); ++row) {
        if (positions[row] >= 0) column[positions[row]] = cells[row];
      }
    }
  }
  return rows;
}

std::vector<std::int64_t> MatrixReader::across_ranks(std::span<const Index> rows, Metric metric) {
  std::vector<std::int64_t> values(rows.size() * ranks_, unknown);
  const Dataset* dataset = matrix(info(metric));
  if (dataset == nullptr) return values;
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return rows[a] < rows[b]; });
  const auto first_from = [&](std::int64_t row) {
    return std::partition_point(order.begin(), order.end(),
                                [&](auto at) { return rows[at] < row; });
  };

  for (const Tile& tile : tiles_) {
    const std::span wanted(first_from(tile.first_row), first_from(tile.first_row + tile.rows));
    if (wanted.empty()) continue;
    const Index first = rows[wanted.front()];
    const auto cells = dataset->integers(
        {first, rows[wanted.back()] - first + 1, tile.first_rank, tile.ranks}, range_);
    for (const std::size_t at : wanted) {
      std::copy_n(&cells[(rows[at] - first) * tile.ranks], tile.ranks,
                  &values[at * ranks_ + tile.first_rank]);
    }
  }
  return values;
}

}  // namespace timing::hdf5
