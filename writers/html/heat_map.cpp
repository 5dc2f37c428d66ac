#include "writers/html/heat_map.hpp"

#include "writers/analysis/run.hpp"

namespace timing::html {
namespace {

void add_row(HeatMap& map, Index timer, std::span<const std::int64_t> ranks) {
  std::vector<std::int64_t> columns(map.columns, unknown);
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    std::int64_t& column = columns[rank / map.ranks_per_column];
    column = combine(Combine::max, column, ranks[rank]);
  }
  HeatRow row{timer, unknown, unknown};
  for (const std::int64_t value : columns) {
    row.least_ns = combine(Combine::min, row.least_ns, value);
    row.largest_ns = combine(Combine::max, row.largest_ns, value);
  }
  if (row.largest_ns == unknown) return;
  map.rows.push_back(row);

  const auto range = static_cast<double>(std::max<std::int64_t>(row.largest_ns - row.least_ns, 1));
  const double levels_per_ns = ((1U << (8 * map.bytes_per_cell)) - 2) / range;
  for (const std::int64_t value : columns) {
    const double above_least = static_cast<double>(value - row.least_ns) * levels_per_ns;
    auto level = value == unknown ? 0U : 1 + static_cast<std::uint32_t>(std::lround(above_least));
    for (std::size_t byte = 0; byte < map.bytes_per_cell; ++byte, level >>= 8U) {
      map.cells.push_back(static_cast<std::uint8_t>(level));
    }
  }
}

}  // namespace

HeatMap heat_map(const Result& result, const HeatLimits& limits) {
  const Profile& profile = result.profile();
  HeatMap map;
  map.metric = analysis::finest_time(profile);
  const auto timers = analysis::largest_rows(profile.timer_values, map.metric, limits.timers);
  if (profile.rank_info.size() < 2 || timers.empty()) return map;

  const auto ranks = static_cast<std::size_t>(profile.ranks);
  const std::size_t most_columns = std::max<std::size_t>(limits.bytes / timers.size(), 1);
  map.ranks_per_column = (ranks + most_columns - 1) / most_columns;
  map.columns = (ranks + map.ranks_per_column - 1) / map.ranks_per_column;
  map.bytes_per_cell = std::min<std::size_t>(most_columns / map.columns, 3);

  constexpr std::size_t values_per_read = 8'000'000;
  const std::size_t block = std::max<std::size_t>(values_per_read / ranks, 1);
  for (std::size_t first = 0; first < timers.size(); first += block) {
    const auto some = std::span(timers).subspan(first, std::min(block, timers.size() - first));
    const std::vector<std::int64_t> values = result.across_ranks(some, map.metric);
    for (std::size_t at = 0; at < some.size(); ++at) {
      add_row(map, some[at], std::span(values).subspan(at * ranks, ranks));
    }
  }
  return map;
}

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string out;
  out.reserve((bytes.size() + 2) / 3 * 4);
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::size_t taken = std::min<std::size_t>(bytes.size() - first, 3);
    std::uint32_t group = 0;
    for (std::size_t at = 0; at < 3; ++at)
      group = group << 8U | (at < taken ? bytes[first + at] : 0U);
    for (std::size_t at = 0; at < 4; ++at) {
      out += at <= taken ? digits[group >> (18 - 6 * at) & 63U] : '=';
    }
  }
  return out;
}

}  // namespace timing::html
