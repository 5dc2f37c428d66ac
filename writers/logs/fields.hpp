// Words and numbers of a line. Numbers are read as integers, so a printed value is kept exactly.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "libtiming/profile/metric.hpp"

namespace timing::logs {

inline constexpr std::size_t npos = std::string_view::npos;
inline constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
/// Every number read is below this, so the sum of a few cannot overflow.
inline constexpr std::int64_t number_limit = 1'000'000'000'000'000'000;

constexpr bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r'; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

constexpr std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_end(trim_start(text)); }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// What follows the first `part`, if there is one.
constexpr std::optional<std::string_view> after(std::string_view text, std::string_view part) {
  const std::size_t at = text.find(part);
  if (at == std::string_view::npos) return std::nullopt;
  return text.substr(at + part.size());
}

// Each `take` passes over blanks, and removes what it has read from `text`.

/// Whether `literal` came next.
constexpr bool take(std::string_view& text, std::string_view literal) {
  text = trim_start(text);
  if (!text.starts_with(literal)) return false;
  text.remove_prefix(literal.size());
  return true;
}

std::string_view take_word(std::string_view& text);
std::string_view take_last_word(std::string_view& text);

/// A whole number. Asterisks, which Fortran prints for a number too wide, give `unknown`.
constexpr std::optional<std::int64_t> take_count(std::string_view& text) {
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

/// A number such as 1.25 or "1234568.", times 10^9. Asterisks give `unknown`.
constexpr std::optional<std::int64_t> take_billionths(std::string_view& text) {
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

/// The count that follows `label` in a line; `unknown` if there is none.
std::int64_t count_after(std::string_view line, std::string_view label);

}  // namespace timing::logs
