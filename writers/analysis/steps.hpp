// Time steps: start-up apart from the steady state, time per step, and drift.
#pragma once

#include <cstdint>
#include <vector>

#include "libtiming/profile/profile.hpp"

namespace timing::analysis {

/// Consecutive steps.
struct StepSpan {
  double first_step = 0;  ///< From 0.
  double steps = 0;       ///< On the rank that took most.
  double mean_ns = 0;     ///< Per step, over the ranks that took them.
};

struct StepSeries {
  Index timer = no_index;  ///< no_index for the run.
  std::vector<StepSpan> spans;

  double startup_steps = 0;  ///< The run's leading steps that are unlike those after them.
  double startup_ns = 0;     ///< All of them together.
  double steady_steps = 0;
  double steady_ns = not_known;  ///< Per step, like the next two.
  double early_ns = not_known;   ///< In the first quarter of at least 8 steady steps.
  double late_ns = not_known;    ///< In the last quarter.
  /// The quarters differ by 5% or more, and not through a few odd steps.
  bool drifts = false;

  double drift() const;
};

/// The run's series, and then the regions' by their steady time. Empty if no step was marked.
std::vector<StepSeries> step_series(const Profile& profile);

}  // namespace timing::analysis
