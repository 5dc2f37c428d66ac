#include "libtiming/profile/statistics.hpp"

#include <cmath>

namespace timing {
namespace {

/// One instruction where it can be.
double to_double(Wide value) {
  return value >> 63U == 0 ? static_cast<double>(static_cast<std::int64_t>(value))
                           : static_cast<double>(value);
}

}  // namespace

bool Summary::known() const { return !std::isnan(min) || !std::isnan(max) || !std::isnan(sum); }

bool Summary::operator==(const Summary& other) const {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return ranks == other.ranks && min_rank == other.min_rank && max_rank == other.max_rank &&
         same(min, other.min) && same(max, other.max) && same(sum, other.sum) &&
         same(stddev, other.stddev);
}

Summary Accumulator::summary() const {
  if (ranks == 0) return {};
  Summary summary{
      ranks,          min_rank, max_rank, static_cast<double>(min), static_cast<double>(max),
      to_double(sum), 0};
  if (min == max) return summary;
  // Moments about the whole part of the mean are exact, and nothing cancels in the variance.
  const auto count = static_cast<std::uint32_t>(ranks);
  const Wide origin = sum / count;
  const double first = to_double(sum - count * origin);
  const double second = to_double(sum_of_squares - origin * (2 * sum - count * origin));
  summary.stddev = std::sqrt((second - first * first / ranks) / ranks);
  return summary;
}

}  // namespace timing
