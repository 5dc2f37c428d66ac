#include "writers/hdf5/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>

#include "writers/hdf5/hdf5.hpp"

namespace timing::hdf5 {
namespace {

constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";
constexpr std::uint64_t superblock_bytes = 48;
// The driver has the descriptor. With a relative name HDF5 would look up the working directory.
constexpr const char* unused_name = "/result";

}  // namespace

bool is_hdf5(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;  // Leave a pipe unread.
  std::string start(signature.size(), '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return !start.empty() && signature.starts_with(start);
}

File::File(std::filesystem::path path, Mode mode) : path_(std::move(path)), mode_(mode) {
  const int flags = mode == Mode::read ? O_RDONLY | O_NONBLOCK : O_RDWR | O_CREAT | O_TRUNC;
  storage_.descriptor = ::open(path_.c_str(), flags | O_CLOEXEC, 0666);
  if (storage_.descriptor < 0) storage_.error = errno;
  check_storage();
  try {
    attempt([&] { mode == Mode::read ? open_for_reading() : create(); });
  } catch (...) {
    close_descriptor();
    throw;
  }
}

File::~File() {
  file_ = {};
  close_descriptor();
}

void File::open_for_reading() {
  struct stat status {};
  if (::fstat(storage_.descriptor, &status) != 0) storage_.error = errno;
  check_storage();
  if (!S_ISREG(status.st_mode)) refuse("is not a libtiming result: it is not a regular file");
  storage_.size = static_cast<std::uint64_t>(status.st_size);
  if (storage_.size == 0) refuse("is empty");
  if (!is_hdf5(path_)) refuse("is not a libtiming result: it is not an HDF5 file");
  if (storage_.size < superblock_bytes) throw Failure("no whole header", true);
  start_library();
  file_ = Handle(H5Fopen(unused_name, H5F_ACC_RDONLY, access_through(storage_)));
}

void File::create() {
  start_library();
  const Handle access = access_through(storage_);
  // The structures of 1.10 all have checksums, and later ones would shut out its readers.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  keep_compact(creation);
  file_ = Handle(H5Fcreate(unused_name, H5F_ACC_TRUNC, creation, access));
}

void File::close_descriptor() {
  const int descriptor = std::exchange(storage_.descriptor, -1);
  if (descriptor >= 0 && ::close(descriptor) != 0 && storage_.error == 0) storage_.error = errno;
}

void File::finish() {
  attempt([&] { check(H5Fclose(file_.release())); });
  close_descriptor();
  check_storage();
}

void File::check_storage() const {
  if (storage_.error == 0) return;
  throw Error(fmt::format("cannot {} {}: {}", mode_ == Mode::read ? "read" : "write",
                          path_.string(), std::generic_category().message(storage_.error)));
}

void File::refuse(const std::string& reason) const {
  throw Error(fmt::format("{} {}", path_.string(), reason));
}

void File::fail(const Failure& failure) const {
  check_storage();
  if (mode_ == Mode::create) {
    throw Error(fmt::format("cannot write {}: {}", path_.string(), failure.what()));
  }
  if (failure.cut()) refuse(fmt::format("is cut short: it ends after {} bytes", storage_.size));
  refuse(fmt::format("is damaged: {}", failure.what()));
}

}  // namespace timing::hdf5
