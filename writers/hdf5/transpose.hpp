#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace timing::hdf5 {

/// `in` is lines of `width` cells. It goes a strip at a time, because the strides are mostly powers
/// of two, which share few cache sets.
inline void transpose(std::span<const std::int64_t> in, std::size_t width,
                      std::span<std::int64_t> out) {
  constexpr std::size_t strip = 8;
  const std::size_t lines = in.size() / width;
  for (std::size_t first = 0; first < width; first += strip) {
    const std::size_t end = std::min(first + strip, width);
    for (std::size_t line = 0; line < lines; ++line) {
      for (std::size_t at = first; at < end; ++at) out[at * lines + line] = in[line * width + at];
    }
  }
}

}  // namespace timing::hdf5
