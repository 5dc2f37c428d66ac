#include "libtiming/record/settings.hpp"

#include <strings.h>

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "libtiming/record/run.hpp"

namespace timing::record {

std::string_view text_setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

bool flag_setting(const char* variable) {
  const char* value = text_setting(variable).data();
  for (const char* off : {"", "0", "false", "no", "off"}) {
    if (strcasecmp(value, off) == 0) return false;
  }
  return true;
}

std::optional<double> number_setting(const char* variable) {
  const std::string_view text = text_setting(variable);
  if (text.empty()) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc{} && end == text.end() && std::isfinite(value) && value >= 0) return value;
  note_problem(problem::bad_setting, variable, text);
  return std::nullopt;
}

bool disabled() {
  static const bool value = flag_setting("TIMING_DISABLE");
  return value;
}

}  // namespace timing::record
