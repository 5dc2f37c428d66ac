// What the default table ends with. All of it comes from the statistics, within 100 columns.
#pragma once

#include <cstddef>
#include <string>

#include "libtiming/profile/profile.hpp"

namespace timing::text {

/// Efficiency, steps and findings: those that the run has, each after an empty line.
std::string closing_sections(const Profile& profile);

/// The POP metrics of the run and of its largest regions, after an empty line. Empty unless MPI
/// calls were timed.
std::string efficiency_section(const Profile& profile, std::size_t most_regions);

}  // namespace timing::text
