#include "writers/logs/fields.hpp"

#include <algorithm>

#include "libtiming/profile/metric.hpp"

namespace timing::logs {

std::string_view take_word(std::string_view& text) {
  text = trim_start(text);
  const std::size_t size = std::find_if(text.begin(), text.end(), is_blank) - text.begin();
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

std::string_view take_last_word(std::string_view& text) {
  text = trim_end(text);
  const std::size_t size = std::find_if(text.rbegin(), text.rend(), is_blank) - text.rbegin();
  const std::string_view word = text.substr(text.size() - size);
  text.remove_suffix(size);
  return word;
}

std::optional<std::int64_t> take_count(std::string_view& text) {
  text = trim_start(text);
  if (text.starts_with('*')) {
    text.remove_prefix(std::min(text.find_first_not_of('*'), text.size()));
    return unknown;
  }
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  std::int64_t value = 0;
  for (; !text.empty() && is_digit(text.front()); text.remove_prefix(1)) {
    if (value >= number_limit / 10) return std::nullopt;
    value = 10 * value + (text.front() - '0');
  }
  return value;
}

std::optional<std::int64_t> take_billionths(std::string_view& text) {
  const auto whole = take_count(text);
  if (!whole || *whole == unknown) return whole;
  if (*whole >= number_limit / nanoseconds_per_second) return std::nullopt;
  std::int64_t value = *whole * nanoseconds_per_second;
  if (!text.starts_with('.')) return value;
  text.remove_prefix(1);
  for (std::int64_t place = nanoseconds_per_second / 10; !text.empty() && is_digit(text.front());
       place /= 10) {
    value += place * (text.front() - '0');
    text.remove_prefix(1);
  }
  return value;
}

std::int64_t count_after(std::string_view line, std::string_view label) {
  auto rest = after(line, label);
  if (!rest) return unknown;
  take(*rest, ":");
  return take_count(*rest).value_or(unknown);
}

}  // namespace timing::logs
