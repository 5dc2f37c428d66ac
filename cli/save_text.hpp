// For the commands that write text to a file or to stdout.
#pragma once

#include <functional>
#include <string>

#include "writers/text/view.hpp"

namespace timing::cli {

/// Gives the sink its text, piece by piece.
using Export = std::function<void(const text::Sink&)>;

/// An empty path or "-" is stdout. A file appears whole or not at all, and never in place of a
/// result.
void save_text(const Export& write, const std::string& path);

}  // namespace timing::cli
