#pragma once

#include "libtiming/profile/profile.hpp"
#include "libtiming/record/private_api.hpp"

namespace timing::record {

enum class Purpose {
  result,    ///< On a thread of the host's. Sources may finish pending work.
  snapshot,  ///< On any thread. The rank is marked as unfinished.
};

/// All that this process has recorded, at its place(). Timers keep running.
TIMING_PRIVATE RankProfile capture(Purpose purpose);

}  // namespace timing::record
