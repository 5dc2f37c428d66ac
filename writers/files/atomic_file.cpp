#include "writers/files/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "libtiming/profile/result.hpp"
#include "writers/files/descriptor.hpp"

namespace timing {
namespace {

namespace fs = std::filesystem;

/// Takes the name for this process alone. O_EXCL works on every parallel file system.
bool claim(const fs::path& path) {
  return static_cast<bool>(Descriptor(path, O_WRONLY | O_CREAT | O_EXCL));
}

fs::path claim_free_name(const fs::path& path) {
  fs::path candidate = path;
  for (int number = 1; !claim(candidate); ++number) {
    if (errno != EEXIST) fail_to_write(path);
    candidate.replace_filename(
        fmt::format("{}.{}{}", path.stem().string(), number, path.extension().string()));
  }
  return candidate;
}

/// A full disk or quota may show only here.
bool flush(const fs::path& path) {
  Descriptor file(path, O_WRONLY);
  return file && (::fdatasync(file.get()) == 0 || errno == EINVAL) && file.close();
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
  if (!claim(temporary)) fail_to_write(path);
  try {
    write(temporary);
    if (!flush(temporary)) fail_to_write(path);
    fs::path destination = existing == Existing::keep ? claim_free_name(target) : target;
    if (::rename(temporary.c_str(), destination.c_str()) != 0) fail_to_write(path);
    return destination;
  } catch (const Error& error) {
    fs::remove(temporary, ignored);
    // The user knows nothing of the temporary file.
    std::string message = error.what();
    const std::size_t at = message.find(temporary.string());
    if (at != std::string::npos) message.replace(at, temporary.string().size(), path.string());
    throw Error(message);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace timing
