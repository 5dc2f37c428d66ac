#include "writers/hdf5/matrix_writer.hpp"

#include <algorithm>
#include <bit>

#include "writers/hdf5/transpose.hpp"

namespace timing::hdf5 {
namespace {

constexpr std::size_t tile_cells = 8192;
static_assert(tile_cells <= max_tile_cells);

}  // namespace

MatrixWriter::MatrixWriter(Output& output, hid_t table, std::size_t rows, std::size_t ranks,
                           std::size_t block_ranks)
    : output_(output),
      group_(output.group(table, "per_rank")),
      rows_(rows),
      ranks_(ranks),
      block_ranks_(block_ranks),
      tile_shift_(static_cast<unsigned>(std::bit_width(tile_cells / block_ranks) - 1)),
      tile_rows_(std::clamp<std::size_t>(rows, 1, std::size_t{1} << tile_shift_)),
      position_{create(table, "position"), {}},
      chunk_(tile_rows_ * block_ranks) {}

Handle MatrixWriter::create(hid_t group, std::string_view name) {
  return output_.sparse_integers(group, name, std::array<hsize_t, 2>{rows_, ranks_},
                                 std::array<hsize_t, 2>{tile_rows_, block_ranks_});
}

template <class Value>
void MatrixWriter::scatter(Matrix& matrix, std::size_t rank, std::span<const Index> rows,
                           Value value) {
  matrix.tiles.resize((rows_ >> tile_shift_) + 1);
  const unsigned shift = tile_shift_;
  const std::size_t within = (std::size_t{1} << shift) - 1;
  const std::size_t start = (rank - first_rank_) * tile_rows_;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    auto& tile = matrix.tiles[rows[at] >> shift];
    if (tile.empty()) tile.resize(chunk_.size(), unknown);
    tile[start + (rows[at] & within)] = value(at);
  }
}

void MatrixWriter::add(std::size_t rank, std::span<const Index> rows,
                       const Table<std::int64_t>& values) {
  if (rank >= first_rank_ + block_ranks_) {
    write_block();
    first_rank_ = rank - rank % block_ranks_;
  }
  scatter(position_, rank, rows, [](std::size_t at) { return static_cast<std::int64_t>(at); });
  for (const MetricInfo& metric : metrics) {
    const auto column = values.column(metric.metric);
    if (column.empty()) continue;
    Matrix& matrix = values_[index_of(metric.metric)];
    if (!matrix.dataset.valid()) {
      matrix.dataset = create(group_, metric.name);
      describe(matrix.dataset, metric);
    }
    scatter(matrix, rank, rows, [column](std::size_t at) { return column[at]; });
  }
}

void MatrixWriter::write_tile(Matrix& matrix, std::size_t tile) {
  if (matrix.tiles.empty() || matrix.tiles[tile].empty()) return;
  transpose(std::exchange(matrix.tiles[tile], {}), tile_rows_, chunk_);
  const std::array<hsize_t, 2> at{tile * tile_rows_, first_rank_};
  output_.write_integers(matrix.dataset, at, chunk_);
}

void MatrixWriter::write_block() {
  for (std::size_t tile = 0; tile < position_.tiles.size(); ++tile) {
    if (position_.tiles[tile].empty()) continue;
    const std::size_t first_row = tile * tile_rows_;
    written_.push_back({static_cast<std::int64_t>(first_row),
                        static_cast<std::int64_t>(std::min(tile_rows_, rows_ - first_row)),
                        static_cast<std::int64_t>(first_rank_),
                        static_cast<std::int64_t>(std::min(block_ranks_, ranks_ - first_rank_))});
    write_tile(position_, tile);
    for (Matrix& matrix : values_) write_tile(matrix, tile);
  }
}

std::vector<Tile> MatrixWriter::finish() {
  write_block();
  return std::move(written_);
}

}  // namespace timing::hdf5
