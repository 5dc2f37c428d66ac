// What every analysis asks of a run. Times are nanoseconds, and NaN where they are not known.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string_view>
#include <vector>

#include "libtiming/profile/profile.hpp"

namespace timing::analysis {

/// Empty if the run lacks the key.
std::string_view metadata_of(const Profile& profile, std::string_view key);

/// The kind of log that the run was read from; empty for libtiming's own results.
std::string_view log_kind(const Profile& profile);

/// A log of several ranks with the clocks of rank 0 and of no other, as QE prints them.
bool has_rank_zero_only(const Profile& profile);

/// False for a log that does not say how many ranks ran.
bool knows_rank_count(const Profile& profile);

/// The ranks that the statistics cover: fewer than the job's if some are missing.
std::int32_t ranks_covered(const Profile& profile);

/// The OpenMP threads that the run states, or the most that timed a region on a rank; at least 1.
int threads_of(const Profile& profile);

/// Over the covered ranks; one that lacks the value counts as zero.
double mean_over_run(const Profile& profile, const Summary& summary);

/// The largest total time of any timer on any rank.
double longest_timer_ns(const Profile& profile);

/// The slowest rank's elapsed time, or for a source without one, the longest timer's.
double run_ns(const Profile& profile);

/// Self time if the source has it, and else total time.
Metric finest_time(const Profile& profile);

/// Empty if not known.
std::string_view host_of(const Profile& profile, std::int32_t rank);

/// NaN in place of a division by zero.
inline double ratio(double above, double below) { return below > 0 ? above / below : not_known; }

/// The value at `fraction` of the way through the sorted values, rounding down. NaN for none.
double quantile(std::vector<double> values, double fraction);

/// Stable, with NaN last.
template <class Item, class Key>
void sort_largest_first(std::vector<Item>& items, Key key) {
  std::stable_sort(items.begin(), items.end(), [&](const Item& left, const Item& right) {
    const double ours = key(left);
    const double theirs = key(right);
    return ours > theirs || (std::isnan(theirs) && !std::isnan(ours));
  });
}

/// The rows of a table by the metric's maximum over ranks, and at most `limit` of them.
std::vector<Index> largest_rows(const Table<Summary>& table, Metric metric, std::size_t limit);

}  // namespace timing::analysis
