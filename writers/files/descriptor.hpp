#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

namespace timing {

/// Owns a file descriptor. Calls that fail leave the cause in errno.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int owned) : descriptor_(owned) {}
  /// With open()'s flags. Programs that the host starts do not inherit it.
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

  /// Fills the buffer unless the input ends or fails, and returns the bytes read.
  std::size_t read(std::span<char> buffer) const;
  /// All of the bytes.
  bool write(std::string_view bytes) const;
  /// The same to a socket, with no SIGPIPE if its other end is closed.
  bool send(std::string_view bytes) const;
  bool close();

 private:
  int descriptor_ = -1;
};

/// Throws Error with errno's text.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

}  // namespace timing
