// Ranges that belong to the process: any thread may end one, in any order. So they stand in no
// thread's tree, but beside the outermost regions, as if they ran on a thread of their own. Where
// ranges of one name overlap, each is a call and the time counts once, as in a recursion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace timing::ranges {

/// Further ones are not timed, and are counted as a problem.
inline constexpr std::size_t max_open_detached = 1'048'576;

/// Returns a number for end(), or 0 if the range is not timed.
std::uint64_t begin(std::string_view name);

/// Ignores 0. Any other number that is not open counts as an unmatched stop named `call`.
void end(std::uint64_t range, std::string_view call);

}  // namespace timing::ranges
