// The HDF5 C library, with exceptions and owned handles.
#pragma once

#include <hdf5.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace timing::hdf5 {

/// What went wrong, without the file's name. File::attempt makes an Error of it.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& what, bool cut = false)
      : std::runtime_error(what), cut_(cut) {}
  /// The file is shorter than its header says.
  bool cut() const { return cut_; }

 private:
  bool cut_;
};

/// Must come before any other use of HDF5. May be repeated.
void start_library();

/// Throws the innermost entry of HDF5's error stack as a Failure.
[[noreturn]] void throw_library_failure();

template <class Status>
Status check(Status status) {
  if (status < 0) throw_library_failure();
  return status;
}

/// Owns an identifier of any kind.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (valid()) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }
  bool valid() const { return id_ >= 0; }
  hid_t release() { return std::exchange(id_, -1); }

 private:
  hid_t id_ = -1;
};

/// Has a new group or file keep its links in its header, and no time stamps.
void keep_compact(hid_t creation);

}  // namespace timing::hdf5
