// Where a result goes.
#pragma once

#include <filesystem>
#include <string>

#include "libtiming/record/private_api.hpp"
#include "writers/files/atomic_file.hpp"

namespace timing::output {

struct Destination {
  std::filesystem::path path;  ///< Absolute.
  Existing existing = Existing::keep;
  std::string run;  ///< Tells this run's snapshots from others for the same path.
};

/// For a result that this process writes: TIMING_OUTPUT, or a new name. Both are relative to the
/// folder in which the program started.
TIMING_PRIVATE Destination own_destination();

/// The same on all ranks of a job, for when they cannot tell each other.
Destination job_destination();

/// For a path that the program gives, relative to the current folder. Empty means a new name.
TIMING_PRIVATE Destination given_destination(const std::filesystem::path& path);

}  // namespace timing::output
