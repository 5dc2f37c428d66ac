// Time steps, counted from 0, fall into bins that are the same on every rank however many steps it
// takes: the first 64 steps have a bin each, and every later doubling has 32.
#pragma once

#include <bit>
#include <cstdint>

#include "libtiming/profile/shape.hpp"

namespace timing {

inline constexpr Index step_bins_per_doubling = 32;
/// Enough for 2^62 steps.
inline constexpr Index max_step_bins = 58 * step_bins_per_doubling;

constexpr Index bin_of_step(std::uint64_t step) {
  const auto shift = static_cast<Index>(std::bit_width(step / (2 * step_bins_per_doubling)));
  return shift * step_bins_per_doubling + static_cast<Index>(step >> shift);
}

constexpr std::uint64_t first_step_of_bin(Index bin) {
  if (bin < 2 * step_bins_per_doubling) return bin;
  const Index shift = bin / step_bins_per_doubling - 1;
  return static_cast<std::uint64_t>(bin - shift * step_bins_per_doubling) << shift;
}

}  // namespace timing
