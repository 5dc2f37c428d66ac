#pragma once

#include <algorithm>
#include <string>

#include "libtiming/profile/shape.hpp"

namespace timing::text {

/// Two blanks a level. Past 32 levels the level is a number, so that lines stay short at any depth.
inline std::string tree_indent(Index depth) {
  constexpr Index deepest = 32;
  const std::string blanks(2 * std::min(depth, deepest), ' ');
  return blanks + (depth <= deepest ? "" : "(" + std::to_string(depth + 1) + ") ");
}

}  // namespace timing::text
