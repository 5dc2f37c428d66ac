// Plain sentences that the numbers support, from the statistics alone. All are printable.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libtiming/profile/profile.hpp"
#include "writers/analysis/distribution.hpp"
#include "writers/analysis/imbalance.hpp"

namespace timing::text {

std::vector<std::string> findings(const Profile& profile);

/// Those of the findings that name the rank that others wait for, and the costliest imbalance.
std::vector<std::string> imbalance_findings(const Profile& profile,
                                            const std::vector<analysis::Imbalance>& imbalances);

/// Names the slow hosts, if there are any. `what` says what the times are: "useful time".
std::optional<std::string> slow_host_finding(const Profile& profile,
                                             std::span<const analysis::RankValue> times,
                                             std::string_view what);

}  // namespace timing::text
