// The end of a process whose timings were not reduced at MPI_Finalize.
#pragma once

#include <string_view>

#include "libtiming/record/private_api.hpp"

namespace timing::output {

inline constexpr const char* init_not_seen =
    "libtiming_mpi did not see MPI_Init (link it before the MPI library)";

/// The timings are in a result, so that nothing is left to do at exit.
TIMING_PRIVATE void mark_delivered();

/// A process on its own writes its result. A rank of a job saves its part, and the last to do so
/// merges the parts into the result. `reason` says why the ranks did not reduce. This does nothing
/// the second time, after mark_delivered(), or in a forked child.
TIMING_PRIVATE void end_without_reduction(std::string_view reason) noexcept;

}  // namespace timing::output
