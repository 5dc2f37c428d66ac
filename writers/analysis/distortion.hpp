// Timers so short that timing them distorts them.
#pragma once

#include <vector>

#include "libtiming/profile/profile.hpp"

namespace timing::analysis {

/// What a start and a stop cost together: as the run estimated it, or else a usual 20 ns.
double pair_cost_ns(const Profile& profile);

struct ShortTimer {
  Index timer = 0;
  double call_ns = 0;
};

/// Timers with 1,000 calls or more on some rank, of which timing takes over a tenth. The most
/// called come first. None for a log, whose timers had another cost.
std::vector<ShortTimer> distorted_timers(const Profile& profile);

}  // namespace timing::analysis
