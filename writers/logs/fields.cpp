#include "writers/logs/fields.hpp"

#include <algorithm>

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

std::int64_t count_after(std::string_view line, std::string_view label) {
  auto rest = after(line, label);
  if (!rest) return unknown;
  take(*rest, ":");
  return take_count(*rest).value_or(unknown);
}

}  // namespace timing::logs
