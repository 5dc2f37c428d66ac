#include "libtiming/profile/shape.hpp"

#include <algorithm>

namespace timing {

std::optional<Index> Shape::find_timer(std::string_view name) const {
  const auto found = std::find_if(timers.begin(), timers.end(),
                                  [&](const Timer& timer) { return timer.name == name; });
  if (found == timers.end()) return std::nullopt;
  return static_cast<Index>(found - timers.begin());
}

std::vector<std::string_view> Shape::names_along(Index path) const {
  std::vector<std::string_view> names;
  for (; path != no_index; path = paths[path].parent) {
    names.emplace_back(timers[paths[path].timer].name);
  }
  std::reverse(names.begin(), names.end());
  return names;
}

}  // namespace timing
