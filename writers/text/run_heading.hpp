#pragma once

#include <string>

#include "writers/text/view.hpp"

namespace timing::text {

/// The lines above the default table and the tree: which run this is, whether it is whole, and its
/// energy and peak memory where measured.
std::string run_heading(const View& view);

}  // namespace timing::text
