#pragma once

#include "writers/text/view.hpp"

namespace timing::callgrind {

/// The call graph for KCachegrind and callgrind_annotate, summed over the view's ranks, in DBCSR's
/// units: 10 microseconds, and joules. Throws Error if the source has no self times.
void write(const text::View& view, const text::Sink& sink);

}  // namespace timing::callgrind
