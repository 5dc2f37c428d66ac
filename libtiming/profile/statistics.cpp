#include "libtiming/profile/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "libtiming/profile/metric.hpp"

namespace timing {

bool Summary::known() const { return !std::isnan(min) || !std::isnan(max) || !std::isnan(sum); }

bool Summary::operator==(const Summary& other) const {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  return ranks == other.ranks && min_rank == other.min_rank && max_rank == other.max_rank &&
         same(min, other.min) && same(max, other.max) && same(sum, other.sum) &&
         same(stddev, other.stddev);
}

Accumulator Accumulator::of(std::int64_t value, std::int32_t rank) {
  if (value == unknown) return {};
  const auto wide = static_cast<Wide>(value);
  return {wide, wide * wide, value, value, rank, rank, 1};
}

void Accumulator::merge(const Accumulator& other) {
  if (other.ranks == 0) return;
  if (ranks == 0) {
    *this = other;
    return;
  }
  if (other.min < min || (other.min == min && other.min_rank < min_rank)) {
    min = other.min;
    min_rank = other.min_rank;
  }
  if (other.max > max || (other.max == max && other.max_rank < max_rank)) {
    max = other.max;
    max_rank = other.max_rank;
  }
  sum += other.sum;
  sum_of_squares += other.sum_of_squares;
  ranks += other.ranks;
}

Summary Accumulator::summary() const {
  if (ranks == 0) return {};
  if (min == max) {
    const auto value = static_cast<double>(min);
    return {ranks, min_rank, max_rank, value, value, static_cast<double>(sum), 0};
  }
  // Moments about the minimum are small, so that little cancels in the variance.
  const auto origin = static_cast<Wide>(min);
  const auto count = static_cast<Wide>(ranks);
  const auto first = static_cast<long double>(sum - count * origin);
  const auto second =
      static_cast<long double>(sum_of_squares - 2 * origin * sum + count * origin * origin);
  const long double variance = std::max(0.0L, second - first * first / ranks) / ranks;
  return {ranks,
          min_rank,
          max_rank,
          static_cast<double>(min),
          static_cast<double>(max),
          static_cast<double>(sum),
          static_cast<double>(std::sqrt(variance))};
}

}  // namespace timing
