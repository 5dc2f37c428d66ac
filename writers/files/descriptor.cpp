#include "writers/files/descriptor.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "libtiming/profile/result.hpp"

namespace timing {
namespace {

/// Calls `move(done)` until `size` bytes are done or it fails, and returns the bytes done.
template <class Move>
std::size_t repeat(std::size_t size, Move move) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t moved = move(done);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) break;
    done += static_cast<std::size_t>(moved);
  }
  return done;
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

std::size_t Descriptor::read(std::span<char> buffer) const {
  return repeat(buffer.size(), [&](std::size_t done) {
    return ::read(descriptor_, buffer.data() + done, buffer.size() - done);
  });
}

bool Descriptor::write(std::string_view bytes) const {
  return bytes.size() == repeat(bytes.size(), [&](std::size_t done) {
           return ::write(descriptor_, bytes.data() + done, bytes.size() - done);
         });
}

bool Descriptor::send(std::string_view bytes) const {
  return bytes.size() == repeat(bytes.size(), [&](std::size_t done) {
           return ::send(descriptor_, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL);
         });
}

bool Descriptor::close() { return descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0; }

void fail_to_write(const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error("cannot write " + path.string() + ": " + cause);
}

}  // namespace timing
