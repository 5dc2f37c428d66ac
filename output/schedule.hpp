// When a rank saves a snapshot.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace timing::output {

/// Times are seconds since the process started.
struct Schedule {
  std::optional<double> interval;    ///< TIMING_SNAPSHOT_SECONDS
  std::optional<double> time_limit;  ///< When the scheduler will end the job.
  std::int32_t rank = 0;

  /// From 0 to 1, evenly spread over any run of consecutive ranks.
  double stagger() const { return static_cast<std::uint32_t>(rank) * 0x9E3779B9U / 0x1p32; }

  /// `previous` is 0 before the first snapshot. By default at most 10 s or 5% of the run is ever
  /// unsaved, with a tenth of that left for the write.
  double next(double previous) const {
    const double gap = interval.value_or(std::max(9.0, 0.045 * previous));
    const double due = previous > 0 ? previous + gap : gap * (1 - 0.45 * stagger());
    if (!time_limit) return due;
    const double last_chance = *time_limit - 3 - 5 * stagger();
    return previous < last_chance ? std::min(due, last_chance) : due;
  }
};

}  // namespace timing::output
