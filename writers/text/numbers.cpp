#include "writers/text/numbers.hpp"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace timing::text {
namespace {

constexpr const char* not_known_text = "-";

/// Three significant digits in the largest unit that keeps the number from rounding below 1.
std::string scaled(double value, double step, std::initializer_list<const char*> units) {
  if (!std::isfinite(value)) return not_known_text;
  const auto* unit = units.begin();
  for (; std::abs(value) >= step - 0.5 && unit + 1 != units.end(); ++unit) value /= step;
  const double size = std::abs(value);
  const int decimals = unit == units.begin() || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
  return fixed(value, decimals) + " " + *unit;
}

}  // namespace

std::string fixed(double value, int decimals) {
  return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : not_known_text;
}

std::string seconds(double ns, int decimals) { return fixed(to_seconds(ns), decimals); }

std::string duration(double ns) {
  const double minutes = std::round(to_seconds(std::abs(ns)) / 60);
  if (!std::isfinite(ns) || minutes < 10) return scaled(ns, 1000, {"ns", "us", "ms", "s"});
  const char* const sign = ns < 0 ? "-" : "";
  if (minutes < 120) return fmt::format("{}{:.0f} min", sign, minutes);
  return fmt::format("{}{:.0f} h {:.0f} min", sign, std::floor(minutes / 60),
                     std::fmod(minutes, 60));
}

std::string bytes(double amount) {
  return scaled(amount, 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
}

std::string energy(double microjoules) {
  return scaled(microjoules, 1000, {"uJ", "mJ", "J", "kJ", "MJ", "GJ", "TJ"});
}

std::string count(double amount) {
  std::string digits = fixed(amount, 0);
  const std::size_t sign = amount < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > 3 + sign; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(double amount, std::string_view noun) {
  return fmt::format("{} {}{}", count(amount), noun, amount == 1 ? "" : "s");
}

std::string percent(double fraction, int decimals) {
  return std::isfinite(fraction) ? fixed(100 * fraction, decimals) + "%" : not_known_text;
}

std::string rank_ranges(std::span<const std::int32_t> ranks, std::size_t most) {
  std::string out;
  for (std::size_t first = 0, ranges = 0; first < ranks.size(); ++ranges) {
    if (ranges == most) return out + ",...";
    std::size_t last = first;
    while (last + 1 < ranks.size() && ranks[last + 1] - 1 == ranks[last]) ++last;
    out += fmt::format("{}{}", first == 0 ? "" : ",", ranks[first]);
    if (last > first) out += fmt::format("-{}", ranks[last]);
    first = last + 1;
  }
  return out;
}

}  // namespace timing::text
