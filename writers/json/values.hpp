#pragma once

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "writers/text/names.hpp"
#include "writers/text/units.hpp"

namespace timing::json {

using Json = nlohmann::ordered_json;

inline Json string(std::string_view bytes) { return text::valid_utf8(bytes); }

/// In seconds, joules or bytes; null if not known. Whole counts and bytes are integers.
inline Json number(double value, std::string_view unit) {
  if (!std::isfinite(value)) return nullptr;
  const double divisor = text::per_base_unit(unit);
  if (divisor == 1 && value == std::floor(value) && std::abs(value) < 0x1p63) {
    return static_cast<std::int64_t>(value);
  }
  return value / divisor;
}

/// In ASCII, so that no name can steer a terminal.
inline std::string dump(const Json& value) { return value.dump(-1, ' ', true); }

}  // namespace timing::json
