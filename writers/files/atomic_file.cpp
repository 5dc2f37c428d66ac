#include "writers/files/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "libtiming/profile/result.hpp"

namespace timing {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path) {
  throw Error(
      fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
}

/// Takes the name for this process alone. O_EXCL works on every parallel file system.
bool claim(const fs::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return file >= 0 && ::close(file) == 0;
}

fs::path claim_free_name(const fs::path& path) {
  fs::path candidate = path;
  for (int number = 1; !claim(candidate); ++number) {
    if (errno != EEXIST) fail(path);
    candidate.replace_filename(
        fmt::format("{}.{}{}", path.stem().string(), number, path.extension().string()));
  }
  return candidate;
}

/// A full disk or quota may show only here.
bool flush(const fs::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool flushed = ::fdatasync(file) == 0 || errno == EINVAL;
  return ::close(file) == 0 && flushed;
}

}  // namespace

fs::path write_atomically(const fs::path& path, Existing existing,
                          const std::function<void(const fs::path&)>& write) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    throw Error(fmt::format("cannot write {}: it is not a regular file", path.string()));
  }
  // Renaming over a symbolic link would replace the link, not the file.
  const bool follow =
      existing == Existing::replace && fs::exists(path, ignored) && fs::is_symlink(path, ignored);
  const fs::path target = follow ? fs::canonical(path) : path;
  const fs::path temporary =
      target.parent_path() / fmt::format(".timing-{}-{:08x}.tmp", getpid(), std::random_device{}());
  if (!claim(temporary)) fail(path);
  try {
    write(temporary);
    if (!flush(temporary)) fail(path);
    fs::path destination = existing == Existing::keep ? claim_free_name(target) : target;
    if (::rename(temporary.c_str(), destination.c_str()) != 0) fail(path);
    return destination;
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace timing
