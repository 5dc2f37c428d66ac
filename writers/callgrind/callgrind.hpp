#pragma once

#include "writers/text/view.hpp"

namespace timing::callgrind {

/// The call graph for KCachegrind and callgrind_annotate, summed over the view's ranks, in DBCSR's
/// units: 10 microseconds, and joules. A log that does not say how many ranks ran gives the mean.
/// Throws Error if the source has no self times.
void write(const text::View& view, const text::Sink& sink);

}  // namespace timing::callgrind
