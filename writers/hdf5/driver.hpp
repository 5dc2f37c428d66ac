// Our own HDF5 file driver: plain reads and writes on a descriptor. HDF5's default driver takes
// locks, which parallel file systems refuse and an environment variable can force on, and after a
// failed write it leaves a file that cannot be closed. The bytes in the file are the same.
#pragma once

#include <cstdint>

#include "writers/hdf5/library.hpp"

namespace timing::hdf5 {

struct Storage {
  int descriptor = -1;
  std::uint64_t size = 0;
  /// The errno of the first failed call. HDF5 is not told of a failed write: the owner must look.
  int error = 0;
};

/// A file access property list. `storage` must outlive the file that is opened with it.
Handle access_through(Storage& storage);

}  // namespace timing::hdf5
