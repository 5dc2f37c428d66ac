// The output of `timing-summary scaling`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "writers/analysis/scaling.hpp"

namespace timing::text {

/// The whole run, the `top` timers, and those that stop scaling first.
std::string scaling_report(const analysis::Comparison& runs, const analysis::Scaling& scaling,
                           std::size_t top, bool colour);

/// One of Comparison::timers() in as much detail as the whole run.
std::string timer_scaling_report(const analysis::Comparison& runs, const analysis::Scaling& scaling,
                                 Index timer, bool colour);

/// Printable sentences that name the timers that stop scaling first, and the one that loses most.
std::vector<std::string> scaling_findings(const analysis::Comparison& runs,
                                          const analysis::Scaling& scaling);

}  // namespace timing::text
