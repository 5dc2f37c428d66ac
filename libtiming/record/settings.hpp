// Settings come from the environment.
#pragma once

#include <optional>
#include <string_view>

#include "libtiming/record/private_api.hpp"

namespace timing::record {

/// Empty if the variable is not set.
TIMING_PRIVATE std::string_view text_setting(const char* variable);
/// False if the variable is unset, empty, 0, false, no or off.
TIMING_PRIVATE bool flag_setting(const char* variable);
/// Nothing if the variable is not set. Any text but a number of 0 or more is also noted as a
/// problem.
TIMING_PRIVATE std::optional<double> number_setting(const char* variable);

/// TIMING_DISABLE.
TIMING_PRIVATE bool disabled();

}  // namespace timing::record
