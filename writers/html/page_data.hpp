// The values that the page's script reads. Times are nanoseconds, null is "not known", and all
// text is printable.
#pragma once

#include <nlohmann/json.hpp>

#include "libtiming/profile/result.hpp"
#include "writers/analysis/efficiency.hpp"

namespace timing::html {

using Json = nlohmann::json;

/// The most rows of a table. The page says how many are left out.
inline constexpr std::size_t most_table_rows = 5000;

/// Rounded to a whole number, which takes half the characters.
Json whole(double value);
/// To five decimals.
Json fraction(double value);
/// Adds the POP metrics to an object.
void add_efficiency(Json& object, const std::optional<analysis::Efficiency>& efficiency);

Json run_data(const Result& result);

}  // namespace timing::html
