// The output of `timing-summary ranks`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "libtiming/profile/result.hpp"

namespace timing::text {

/// The `top` timers by the cost of their imbalance, the efficiencies, and what is slow.
std::string imbalance_report(const Result& result, std::size_t top, bool colour);

/// One timer over ranks: a histogram, the `top` slowest ranks and any slow host. Without a metric,
/// it shows the time that is most uneven. Throws Error if the result has no such per-rank values.
std::string distribution_report(const Result& result, Index timer, std::optional<Metric> metric,
                                std::size_t top);

}  // namespace timing::text
