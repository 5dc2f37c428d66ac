#pragma once

#include <filesystem>
#include <functional>

namespace timing {

/// What to do when the destination exists.
enum class Existing {
  replace,
  keep,  ///< Take the first free one of name.1.h5, name.2.h5 and so on.
};

/// Has `write` fill a temporary file beside `path`, then flushes it and renames it into place.
/// Returns where it went. Throws Error, and then leaves nothing behind.
std::filesystem::path write_atomically(
    const std::filesystem::path& path, Existing existing,
    const std::function<void(const std::filesystem::path&)>& write);

}  // namespace timing
