// Useful time against time in MPI calls, and the POP metrics that follow from them.
#pragma once

#include <optional>

#include "libtiming/profile/profile.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {

struct Efficiency {
  double elapsed_ns = not_known;  ///< Useful plus MPI time, on the rank where that is largest.
  Summary useful;
  Summary mpi;

  double load_balance() const { return ratio(useful.mean(), useful.max); }
  double communication() const { return ratio(useful.max, elapsed_ns); }
  /// The product of the other two.
  double parallel() const { return ratio(useful.mean(), elapsed_ns); }
};

/// Between MPI_Init and MPI_Finalize. Nothing unless MPI calls were timed.
std::optional<Efficiency> run_efficiency(const Profile& profile);

/// Over the ranks that ran the region. Nothing for an MPI call, or unless MPI calls were timed.
std::optional<Efficiency> region_efficiency(const Profile& profile, Index timer);

}  // namespace timing::analysis
