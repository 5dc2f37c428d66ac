#pragma once

#include "writers/text/view.hpp"

namespace timing::folded {

/// A line "main;solve;halo 1250" for each call path, with its self time in nanoseconds as the mean
/// over the view's ranks. Throws Error if the source has no self times.
void write(const text::View& view, const text::Sink& sink);

}  // namespace timing::folded
