// How one value is spread over ranks and hosts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"
#include "writers/analysis/imbalance.hpp"

namespace timing::analysis {

struct RankValue {
  std::int32_t rank = 0;
  double value = 0;
  bool operator==(const RankValue&) const = default;
};

/// The ranks that have the value, largest first and then by rank. Empty if the source has no
/// per-rank rows.
std::vector<RankValue> timer_by_rank(const Result& result, Index timer, Metric metric);

/// Each rank's useful time, ordered alike. Empty unless MPI calls were timed.
std::vector<RankValue> useful_by_rank(const Profile& profile);

/// Useful time, or else the self time of the largest timers that are not waiting.
std::vector<RankValue> work_by_rank(const Result& result, const std::vector<Imbalance>& imbalances);

/// Of total, useful and self time, the one that differs most between ranks.
Metric most_uneven_time(const Profile& profile, Index timer);

double median(std::span<const RankValue> values);

struct HistogramBin {
  double from = 0;
  double to = 0;  ///< Only the last bin includes its end.
  std::int32_t ranks = 0;
  bool operator==(const HistogramBin&) const = default;
};

/// Equal bins from the least value to the largest: a single one if those are equal.
std::vector<HistogramBin> histogram(std::span<const RankValue> values, std::size_t bins);

struct SlowHost {
  std::string host;
  std::int32_t ranks = 0;
  double median = 0;  ///< Of its ranks.
};

/// Hosts of two or more ranks, three quarters of which are over 10% above the median rank and far
/// outside the scatter of the quicker ranks. The slowest comes first.
std::vector<SlowHost> slow_hosts(const Profile& profile, std::span<const RankValue> values);

}  // namespace timing::analysis
