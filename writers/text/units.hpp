// The units of the exports: seconds, joules, bytes and counts.
#pragma once

#include <string_view>

namespace timing::text {

/// How many of a metric's or a fact's `unit` make one of those.
constexpr double per_base_unit(std::string_view unit) {
  return unit == "ns" ? 1e9 : unit == "uJ" ? 1e6 : 1;
}

}  // namespace timing::text
