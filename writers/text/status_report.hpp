#pragma once

#include <cstdint>
#include <string>

#include "libtiming/profile/profile.hpp"

namespace timing::text {

/// The ranks of a job, grouped by the region that they were in when last saved, the smallest group
/// first. `now_ns` is the time since 1970.
std::string status_report(const Profile& profile, std::int64_t now_ns);

}  // namespace timing::text
