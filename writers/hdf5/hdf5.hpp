// The result file. docs/file-format.md has the schema.
#pragma once

#include <filesystem>
#include <memory>

#include "libtiming/profile/result.hpp"

namespace timing::hdf5 {

/// Creates or truncates `path`, and holds only a block of ranks in memory at a time. Throws Error.
/// `ranks` may be empty; each rank that it gives must be part of `profile`.
/// To have a file appear whole or not at all, use writers/files/atomic_file.hpp around it.
void write(const std::filesystem::path& path, const Profile& profile, const RankStream& ranks);

/// Reads the statistics only. Throws Error for a missing, cut, damaged, foreign or newer file.
/// The Result is for one thread at a time. Its ranks have no steps or problems, and their timers'
/// `file` and `mpi_call` are the run's. They are fastest to read in ascending order.
std::unique_ptr<Result> open(const std::filesystem::path& path);

/// Whether the file begins as HDF5 files do.
bool is_hdf5(const std::filesystem::path& path);

}  // namespace timing::hdf5
