// Speed-up, efficiency and cost of runs on different numbers of cores.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "writers/analysis/comparison.hpp"
#include "writers/analysis/efficiency.hpp"

namespace timing::analysis {

/// A timer has stopped scaling when its efficiency is below this.
inline constexpr double least_efficiency = 0.7;

struct ScalingOptions {
  bool weak = false;            ///< The problem grows with the cores.
  std::vector<double> cores{};  ///< One for each run; by default cores_of() each.
};

/// Ranks times threads; NaN for a log that does not say how many ranks ran.
double cores_of(const Profile& profile);

/// Against the run on fewest cores. Times are the slowest rank's.
struct ScalingPoint {
  double time_ns = not_known;
  double speedup = not_known;  ///< For weak scaling, of the work done per second.
  double efficiency = not_known;
  double core_hours = not_known;
  std::optional<Efficiency> pop{};
};

struct TimerScaling {
  Index timer = 0;                   ///< Of Comparison::timers().
  std::vector<ScalingPoint> points;  ///< Of total time.
};

/// A timer whose own time, without callees, stops scaling.
struct Bottleneck {
  Index timer = 0;
  std::size_t point = 0;  ///< From which on it stays under least_efficiency.
  double efficiency = 0;  ///< At that point.
  double lost_ns = 0;     ///< On the most cores, against perfect scaling.
};

struct Scaling {
  bool weak = false;
  std::vector<std::size_t> runs;  ///< The Comparison's runs by cores: the order of all points.
  std::vector<double> cores;
  std::vector<ScalingPoint> run;
  std::vector<TimerScaling> timers;     ///< By their time on the most cores.
  std::vector<Bottleneck> bottlenecks;  ///< Those that lose 1% of the largest run; earliest first.
};

/// Throws Error if a run has a shortcoming, or all have the same number of cores.
Scaling scaling(const Comparison& runs, const ScalingOptions& options);

}  // namespace timing::analysis
