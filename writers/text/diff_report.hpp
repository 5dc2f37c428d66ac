// The output of `timing-summary diff`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "writers/analysis/diff.hpp"

namespace timing::text {

/// The timer's name, or the path's.
std::string row_name(const analysis::Diff& diff, const analysis::DiffRow& row);

/// The run's change, differing metadata, and the `top` rows of each table: changed, new, vanished
/// and unmatched.
std::string diff_report(const analysis::Comparison& runs, const analysis::Diff& diff,
                        std::size_t top, bool colour);

/// The verdict, after an empty line.
std::string gate_report(const analysis::Diff& diff, const analysis::Gate& gate,
                        const std::vector<analysis::Regression>& regressions, bool colour);

}  // namespace timing::text
