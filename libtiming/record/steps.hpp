// Time steps. A mark reads the clock; only the last mark of a bin (step_bins.hpp) reads the trees.
#pragma once

#include <cstddef>

namespace timing::record {

/// A bin remembers this many timers, those that took longest in it.
inline constexpr std::size_t timers_per_step_bin = 128;
/// A rank's result has a series for this many timers, those that took longest in all bins.
inline constexpr std::size_t step_series_per_rank = 32;

/// Ends a step. The first one began with the process. Throws only when memory runs out.
void mark_step();

}  // namespace timing::record
