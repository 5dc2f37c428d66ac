// What an adapter may change in the trace. Neither call turns it on: TIMING_TRACE does.
#pragma once

#include <cstdint>

#include "libtiming/record/private_api.hpp"

namespace timing::record {

enum class TraceForm : std::uint8_t { dbcsr, cp2k, qe };

/// The form of the lines, unless TIMING_TRACE names one.
TIMING_PRIVATE void set_trace_form(TraceForm form);
/// Deeper regions are not traced, unless TIMING_TRACE_DEPTH says otherwise. The outermost region
/// has depth 1, which QE calls 0.
TIMING_PRIVATE void set_trace_max_depth(std::int64_t depth);

}  // namespace timing::record
