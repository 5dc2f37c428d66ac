#pragma once

#include <filesystem>

#include "writers/hdf5/driver.hpp"

namespace timing::hdf5 {

/// An open HDF5 file, and the wording of its errors. It must outlive the handles into it.
class File {
 public:
  enum class Mode { read, create };

  /// Throws Error.
  File(std::filesystem::path path, Mode mode);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  hid_t id() const { return file_; }

  /// Runs `work`, and turns its Failure into an Error that names the file and the cause.
  template <class Work>
  auto attempt(Work work) const {
    try {
      return work();
    } catch (const Failure& failure) {
      fail(failure);
    }
  }

  /// Throws Error if the system has refused a read or a write.
  void check_storage() const;
  /// Writes what is left. All handles into the file must be closed. Throws Error.
  void finish();

  /// Throws Error, for a whole file that we cannot read.
  [[noreturn]] void refuse(const std::string& reason) const;

 private:
  [[noreturn]] void fail(const Failure& failure) const;
  void open_for_reading();
  void create();
  void close_descriptor();

  std::filesystem::path path_;
  Mode mode_;
  Storage storage_;
  Handle file_;
};

}  // namespace timing::hdf5
