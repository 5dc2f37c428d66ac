// Names for a column of limited width. No two timers of one table ever look the same.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "writers/text/view.hpp"

namespace timing::text {

struct Labels {
  std::vector<std::string> of_timer;  ///< Printable; empty for the timers that were not asked for.
  std::size_t width = 0;              ///< Of the column.
  std::string legend{};               ///< Whole lines that spell out the labels that need it.
};

enum class Blanks { keep, underscore };

/// Never cut. Names that are equal once printable get "#2", "#3" and so on. `timers` may repeat.
Labels whole_labels(const View& view, const std::vector<Index>& timers,
                    Blanks blanks = Blanks::keep);

/// Cut at the end, as other programs do, in a column that widens until they all differ.
Labels cut_labels(const View& view, const std::vector<Index>& timers, std::size_t width,
                  Blanks blanks = Blanks::keep);

/// Shortened in the middle. Those that then look the same get a number, and a line in the legend.
Labels short_labels(const View& view, const std::vector<Index>& timers, std::size_t width);

}  // namespace timing::text
