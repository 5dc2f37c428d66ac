#include "writers/hdf5/rank_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "libtiming/profile/shape_builder.hpp"
#include "writers/hdf5/matrix_writer.hpp"
#include "writers/hdf5/thread_writer.hpp"

namespace timing::hdf5 {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_block_ranks = 128;

/// As many ranks as fit in block_bytes, even if each has every row.
std::size_t block_ranks(const Profile& profile) {
  std::size_t cells = 1;
  for (const auto* table : per_rank_values(profile)) {
    cells += table->rows();
    for (const MetricInfo& metric : metrics) cells += table->column(metric.metric).size();
  }
  const std::size_t fit = std::bit_floor(block_bytes / (cells * sizeof(std::int64_t)));
  return std::clamp<std::size_t>(fit, 1, std::min<std::size_t>(most_block_ranks, profile.ranks));
}

/// Finds a rank's rows in the profile. Most ranks have the same rows as the one before.
class RowMapper {
 public:
  explicit RowMapper(const Shape& all) : all_(all), last_(&all) {
    const auto identity = [](std::vector<Index>& rows, std::size_t count) {
      rows.resize(count);
      std::iota(rows.begin(), rows.end(), 0);
    };
    identity(map_.timers, all.timers.size());
    identity(map_.edges, all.edges.size());
    identity(map_.paths, all.paths.size());
  }

  const ShapeMap& map(Shape&& rank) {
    const auto same_name = [](const Timer& a, const Timer& b) { return a.name == b.name; };
    if (rank.paths == last_->paths && rank.edges == last_->edges &&
        std::equal(rank.timers.begin(), rank.timers.end(), last_->timers.begin(),
                   last_->timers.end(), same_name)) {
      return map_;
    }
    if (!builder_) builder_.emplace(searched_ = all_);
    kept_ = std::move(rank);
    kept_.steps.clear();
    last_ = &kept_;
    map_ = builder_->absorb(kept_);
    if (searched_.timers.size() != all_.timers.size() ||
        searched_.edges.size() != all_.edges.size() ||
        searched_.paths.size() != all_.paths.size()) {
      throw Failure("a rank has rows that the statistics lack");
    }
    return map_;
  }

 private:
  const Shape& all_;
  const Shape* last_;
  Shape kept_;
  Shape searched_;
  std::optional<ShapeBuilder> builder_;
  ShapeMap map_;
};

void mark_same_as_timer(RankProfile& rank) {
  const auto tables = per_rank_values(rank);
  for (std::size_t table = 1; table < tables.size(); ++table) {
    for (const MetricInfo& metric : metrics) {
      const auto of_timers = rank.timer_values.column(metric.metric);
      if (of_timers.empty() || !tables[table]->has(metric.metric)) continue;
      const auto column = tables[table]->edit(metric.metric);
      for (Index row = 0; row < column.size(); ++row) {
        if (column[row] != unknown && column[row] == of_timers[timer_of(rank, table, row)]) {
          column[row] = same_as_timer;
        }
      }
    }
  }
}

struct StoredRank {
  std::int32_t rank;
  std::int64_t thread_rows;
};

}  // namespace

void write_ranks(Output& output, hid_t root, const Profile& profile, const RankStream& next) {
  std::vector<MatrixWriter> matrices;
  matrices.reserve(per_rank_tables.size());
  for (std::size_t table = 0; table < per_rank_tables.size(); ++table) {
    const Handle group(H5Gopen2(root, per_rank_tables[table], H5P_DEFAULT));
    matrices.emplace_back(output, group, per_rank_values(profile)[table]->rows(), profile.ranks,
                          block_ranks(profile));
    if (table > 0) set_attribute(matrices.back().group(), "same_as_timer", same_as_timer);
  }
  ThreadWriter threads(output, root);
  RowMapper mapper(profile);
  std::vector<StoredRank> ranks;

  while (auto rows = next ? next() : std::nullopt) {
    const std::int32_t rank = rows->info().rank;
    if (rank <= (ranks.empty() ? -1 : ranks.back().rank) || rank >= profile.ranks) {
      throw Failure(fmt::format("rank {} came out of order", rank));
    }
    mark_same_as_timer(*rows);
    const ShapeMap& map = mapper.map(std::exchange<Shape>(*rows, {}));
    matrices[0].add(rank, map.timers, rows->timer_values);
    matrices[1].add(rank, map.edges, rows->edge_values);
    matrices[2].add(rank, map.paths, rows->path_values);
    const std::int64_t before = threads.rows();
    for (const ThreadRows& thread : rows->threads) threads.add(rank, thread, map.timers);
    ranks.push_back({rank, threads.rows() - before});
  }

  threads.finish();
  const Handle index = output.group(root, "index");
  output.integers(index, "rank", ranks, &StoredRank::rank);
  output.integers(index, "thread_rows", ranks, &StoredRank::thread_rows);
  const Handle tile_type = Tile::type();
  for (std::size_t table = 0; table < per_rank_tables.size(); ++table) {
    output.records(index, per_rank_tables[table], tile_type, matrices[table].finish(),
                   [](const Tile& tile) { return tile; });
  }
}

}  // namespace timing::hdf5
