// The tables of timing-summary, which a job can also print when it ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::text {

enum class Style { table, qe, dbcsr, drhook, profiler, tree };
enum class Stat { min, mean, max };
enum class Sort { total, self, calls, name, first };

/// The names of the enumerators above, in their order.
std::vector<std::string> style_names();
std::vector<std::string> stat_names();
std::vector<std::string> sort_names();

struct Options {
  Style style = Style::table;
  std::optional<Stat> stat{};  ///< By default the style's own.
  std::optional<std::int32_t> rank{};

  std::optional<Sort> sort{};  ///< By default the style's own.
  std::size_t top = 0;         ///< Keep this many of the largest rows; 0 keeps all.
  double threshold = 0;        ///< Keep rows of at least this fraction of the largest.
  std::string filter{};        ///< A part of the name, or a shell pattern for all of it.
  std::size_t depth = 0;       ///< Levels of a tree; 0 keeps all.

  bool colour = false;
  bool wide = false;            ///< Never shorten a name.
  bool notes = true;            ///< Name the open regions and the rows that a problem affects.
  bool max_rank = true;         ///< dbcsr: the MAXRANK column.
  bool plain_seconds = false;   ///< qe: the total clock in seconds, not hours and minutes.
  bool cpu_per_thread = false;  ///< qe: divide CPU time by the threads of a rank.
  bool nested = true;           ///< profiler: the tree after the flat table.
};

std::optional<Style> style_named(std::string_view name);
std::optional<Stat> stat_named(std::string_view name);
std::optional<Sort> sort_named(std::string_view name);

/// Throws Error if the result lacks what the options ask for.
std::string render(const Result& result, const Options& options);

}  // namespace timing::text
