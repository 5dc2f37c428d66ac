// Plain sentences that the numbers support. All are printable.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"
#include "writers/analysis/distribution.hpp"
#include "writers/analysis/imbalance.hpp"

namespace timing::text {

/// From the statistics alone.
std::vector<std::string> findings(const Profile& profile);
/// The same, but it reads some per-rank rows to look further for a slow host.
std::vector<std::string> findings(const Result& result);

/// Those of the findings that name the rank that others wait for, and the costliest imbalance.
std::vector<std::string> imbalance_findings(const Profile& profile,
                                            const std::vector<analysis::Imbalance>& imbalances);

/// Those that word the recorded problems: the eight most frequent, and how many more there are.
std::vector<std::string> problem_findings(const Profile& profile);

/// Names the slow hosts, if there are any. `what` says what the times are: "useful time".
std::optional<std::string> slow_host_finding(const Profile& profile,
                                             std::span<const analysis::RankValue> times,
                                             std::string_view what);

/// Looks at all of each rank's work, and then at the costliest timers one by one.
std::optional<std::string> slow_host_finding(const Result& result,
                                             const std::vector<analysis::Imbalance>& imbalances);

}  // namespace timing::text
