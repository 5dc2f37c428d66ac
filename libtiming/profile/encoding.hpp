// Profiles as bytes: between ranks, to the writer, and in snapshots. Snapshots outlive a release,
// so a change here needs a new version in writers/snapshot/part_file.hpp. New metrics and facts
// do not.
#pragma once

#include <string>
#include <string_view>

#include "libtiming/profile/profile.hpp"
#include "libtiming/profile/reduction.hpp"

namespace timing {

/// For RankProfile and PartialProfile.
template <class Value>
std::string encode(const Value& profile);

/// Checks every count and index, and takes memory in proportion to the bytes. Throws Error.
template <class Value>
Value decode(std::string_view bytes);

}  // namespace timing
