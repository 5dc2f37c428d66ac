// Ranges that are pushed with a name and popped without one. They are ordinary regions.
#pragma once

#include <string_view>

namespace timing::ranges {

/// Each thread has a stack for each `family`, which is any address. Returns the range's level in
/// it, from 0.
int push(const void* family, std::string_view name);

/// Returns the level of the range that ended. If there is none it returns -1, and counts an
/// unmatched stop under the name `call`.
int pop(const void* family, std::string_view call);

}  // namespace timing::ranges
