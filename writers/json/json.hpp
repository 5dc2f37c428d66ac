// The exports in JSON. docs/export.md has their fields.
#pragma once

#include "writers/text/view.hpp"

namespace timing::json {

/// All that the view holds, with one row a line.
void write(const text::View& view, const text::Sink& sink);

/// The call tree, for Hatchet's GraphFrame.from_literal.
void write_hatchet(const text::View& view, const text::Sink& sink);

}  // namespace timing::json
