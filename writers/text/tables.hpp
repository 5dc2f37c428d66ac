// The tables of timing-summary, which a job can also print when it ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "libtiming/profile/result.hpp"

namespace timing::text {

enum class Style { table, qe, dbcsr, drhook, profiler, tree };
enum class Stat { min, mean, max };

struct Options {
  Style style = Style::table;
  std::optional<Stat> stat{};  ///< By default the style's own.
  std::optional<std::int32_t> rank{};
};

std::optional<Style> style_named(std::string_view name);

/// Throws Error if the result lacks what the options ask for.
std::string render(const Result& result, const Options& options);

}  // namespace timing::text
