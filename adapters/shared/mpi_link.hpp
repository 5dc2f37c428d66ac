// The way from an adapter to libtiming_mpi.
//
// Linking it would not do. A dependency's wrappers come after the MPI library and are bypassed, a
// program without MPI would need one, and a program on another MPI would crash. So each adapter
// wraps MPI_Init itself, with no MPI type, and loads libtiming_mpi once it knows the program's MPI.
#pragma once

#include <optional>
#include <string>

#include "libtiming/profile/profile.hpp"

namespace timing::adapter {

/// What libtiming_mpi does for adapters. It exports one as `timing_adapter_mpi_calls`.
struct MpiCalls {
  void (*after_init)() noexcept;
  bool (*is_running)();
  /// Collective over a Fortran communicator. Only its rank 0 gets a profile.
  std::optional<Profile> (*reduce)(int comm, std::optional<RankProfile> own);
};

/// Each adapter defines this. It is asked before MPI_Init whether to reduce at MPI_Finalize.
bool wants_reduction();

/// Whether the program has initialised an MPI of any kind.
bool mpi_was_initialized();

/// Names the process's MPI library and libtiming's if they differ; else empty.
std::string mpi_mismatch();

/// Null if the process has no MPI, or another than libtiming's. Rank 0 says so once.
const MpiCalls* mpi_calls() noexcept;

}  // namespace timing::adapter
