// What uneven work costs, from the statistics alone. A slow rank shows twice: as work on that rank,
// and as waiting on all the others. Only the work is a cause.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "libtiming/profile/profile.hpp"

namespace timing::analysis {

enum class Role : std::uint8_t {
  work,
  waiting,           ///< An MPI call, or named like a barrier or a wait.
  probably_waiting,  ///< Short where a working timer is long, and long where that is short.
};

/// Whether the timer is an MPI call, or has a name that only waiting has.
bool is_waiting(const Timer& timer);

struct Imbalance {
  Index timer = 0;
  Role role = Role::work;
  Summary time;                ///< Self time, so that no second is counted twice; see finest_time.
  double mean_ns = not_known;  ///< Over all ranks: one that lacks the timer could have shared it.
  /// What the slowest rank would save if the time were spread evenly.
  double cost_ns() const { return time.max - mean_ns; }
};

/// Every timer: work before waiting, and the costliest first.
std::vector<Imbalance> imbalances(const Profile& profile);

/// The rank with the most useful time.
struct AwaitedRank {
  std::int32_t rank = no_rank;
  double excess_ns = 0;  ///< Its useful time less the mean.
  /// The costliest region that is slowest on that rank, if it explains a fair part of the excess.
  std::optional<Imbalance> region;
};

/// Nothing unless MPI calls were timed, and that rank's excess is at least 2% of the run.
std::optional<AwaitedRank> awaited_rank(const Profile& profile,
                                        const std::vector<Imbalance>& imbalances);

}  // namespace timing::analysis
