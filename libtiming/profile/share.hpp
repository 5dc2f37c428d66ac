#pragma once

#include <span>
#include <string>

#include "libtiming/profile/reduction.hpp"

namespace timing {

/// The encoded timings of some ranks, on their way to the result.
struct Share {
  bool merged = false;  ///< A PartialProfile, and otherwise one RankProfile.
  std::string bytes;    ///< Empty if those ranks have no data.
};

/// Both throw Error for damaged bytes.
void add_share(Reduction& reduction, const Share& share);
Profile reduce(std::span<const Share> shares);

}  // namespace timing
