// Timers by ranks, in a size that a page can carry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::html {

struct HeatRow {
  Index timer = 0;
  std::int64_t least_ns = 0;
  std::int64_t largest_ns = 0;
};

struct HeatMap {
  Metric metric = Metric::self;
  std::vector<HeatRow> rows;  ///< The largest timers first.
  std::size_t columns = 0;
  std::size_t ranks_per_column = 1;  ///< A column has the largest of its ranks' values.
  std::size_t bytes_per_cell = 1;    ///< From 1 to 3, lowest first.
  /// Row after row. 0 stands for no value, 1 for the row's least, and all ones for its largest.
  std::vector<std::uint8_t> cells;
};

struct HeatLimits {
  std::size_t timers = 1000;
  std::size_t bytes = 4'200'000;
};

/// Has no rows unless the result has the rows of two or more ranks.
HeatMap heat_map(const Result& result, const HeatLimits& limits = {});

std::string base64(std::span<const std::uint8_t> bytes);

}  // namespace timing::html
