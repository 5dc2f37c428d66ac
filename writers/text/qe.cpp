#include "writers/text/qe.hpp"

#include <fmt/format.h>

#include <cmath>

#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"

namespace timing::text {
namespace {

std::string lead(std::string_view label, std::size_t width) {
  return fmt::format("     {} : ", pad_right(cut(printable(label), width), width));
}

std::string in_seconds(double seconds) {
  return fmt::format("{:>10}", std::isfinite(seconds) ? fixed(seconds, 2) + "s" : "-");
}

/// Only the seconds are rounded, so "59m60.00s" occurs, as it does in QE.
std::string in_largest_units(double seconds) {
  if (!std::isfinite(seconds) || seconds < 60) return in_seconds(seconds);
  const double minutes = std::floor(std::fmod(seconds, 3600) / 60);
  const double hours = std::floor(std::fmod(seconds, 86400) / 3600);
  if (seconds < 3600) return fmt::format("{:3.0f}m{:5.2f}s", minutes, std::fmod(seconds, 60));
  if (seconds < 86400) return fmt::format("{:6.0f}h{:2.0f}m", hours, minutes);
  return fmt::format("{:3.0f}d{:2.0f}h{:2.0f}m", std::floor(seconds / 86400), hours, minutes);
}

}  // namespace

std::string qe_clock_line(std::string_view label, double cpu_seconds, double wall_seconds,
                          double calls, std::size_t width) {
  return fmt::format("{}{} CPU {} WALL ({:>8} calls)\n", lead(label, width),
                     in_seconds(cpu_seconds), in_seconds(wall_seconds), fixed(calls, 0));
}

std::string qe_gpu_line(double gpu_seconds, double calls, std::size_t width) {
  return fmt::format("{:{}}{} GPU  ({:>8} calls)\n", "", width + 23, in_seconds(gpu_seconds),
                     fixed(calls, 0));
}

std::string qe_first_clock_line(std::string_view label, double cpu_seconds, double wall_seconds,
                                bool plain_seconds, std::size_t width) {
  const auto time = plain_seconds ? in_seconds : in_largest_units;
  return fmt::format("{}{} CPU {} WALL\n\n", lead(label, width), time(cpu_seconds),
                     time(wall_seconds));
}

std::string qe_first_gpu_line(std::string_view label, double gpu_seconds, std::size_t width) {
  return fmt::format("{}{} GPU \n\n", lead(label, width), in_seconds(gpu_seconds));
}

std::string qe_stop_warning(std::string_view label, int number, bool gpu) {
  const std::string field = pad_left(cut(printable(label), qe_label_width), qe_label_width);
  if (number != 0)
    return fmt::format("stop_clock: clock # {:2} for {} not running\n", number, field);
  return fmt::format("stop_clock{}: no clock for {} found !\n", gpu ? "_gpu" : "", field);
}

}  // namespace timing::text
