// What a process can learn of its job from the launcher, with no message to another rank.
#pragma once

#include <string>

#include "libtiming/record/private_api.hpp"

namespace timing::output {

struct Launcher {
  /// The same on every rank of a job, and different for the next job. Letters and digits.
  std::string job;
  /// MPICH's or Open MPI's own mpiexec, whose name service is known to answer at once.
  bool has_name_service = false;
};

TIMING_PRIVATE const Launcher& launcher();

}  // namespace timing::output
