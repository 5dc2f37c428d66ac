// One self-contained page that works offline. docs/html.md describes it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "writers/analysis/comparison.hpp"
#include "writers/analysis/diff.hpp"
#include "writers/analysis/scaling.hpp"

namespace timing::html {

/// What the page shows, besides one run in detail.
struct Contents {
  std::size_t detailed_run = 0;
  std::optional<analysis::Diff> diff{};
  std::optional<analysis::Scaling> scaling{};
};

/// Reads the detailed run's per-rank rows, and may throw Error.
std::string page(const analysis::Comparison& runs, const Contents& contents);

}  // namespace timing::html
