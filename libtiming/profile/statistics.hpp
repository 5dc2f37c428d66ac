// Statistics of one value over ranks.
#pragma once

#include <cstdint>
#include <limits>

#include "libtiming/profile/metric.hpp"

namespace timing {

__extension__ using Wide = unsigned __int128;

/// Stands for "not known" in a Summary. Test for it with std::isnan.
inline constexpr double not_known = std::numeric_limits<double>::quiet_NaN();
inline constexpr std::int32_t no_rank = -1;

/// What readers see, in the metric's unit. A table imported from a log may know only some fields.
struct Summary {
  std::int32_t ranks = 0;  ///< Ranks that have the value; 0 if none, or if that is not known.
  std::int32_t min_rank = no_rank;
  std::int32_t max_rank = no_rank;
  double min = not_known;
  double max = not_known;
  double sum = not_known;
  double stddev = not_known;  ///< Of the population of ranks that have the value.

  /// Over the ranks that have the value.
  double mean() const { return ranks > 0 ? sum / ranks : not_known; }
  /// Over all ranks, with absent ones as zero.
  double mean_all(std::int32_t all_ranks) const { return sum / all_ranks; }
  /// Whether any field is known.
  bool known() const;

  /// Fields that are not known compare equal.
  bool operator==(const Summary& other) const;
};

/// Integer sums, so that any order and grouping of ranks gives the same bits.
struct Accumulator {
  Wide sum = 0;
  /// Modulo 2^128. The deviation needs only the squares about the mean, which this gives exactly
  /// while ranks differ by less than 2^54 (200 days) on a million ranks.
  Wide sum_of_squares = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  std::int32_t min_rank = no_rank;
  std::int32_t max_rank = no_rank;
  std::int32_t ranks = 0;

  /// Empty for an unknown value.
  static Accumulator of(std::int64_t value, std::int32_t rank);
  /// Ties go to the lowest rank.
  void merge(const Accumulator& other);
  Summary summary() const;

  bool operator==(const Accumulator&) const = default;
};

inline Accumulator Accumulator::of(std::int64_t value, std::int32_t rank) {
  if (value == unknown) return {};
  const auto wide = static_cast<Wide>(value);
  return {wide, wide * wide, value, value, rank, rank, 1};
}

inline void Accumulator::merge(const Accumulator& other) {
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

}  // namespace timing
