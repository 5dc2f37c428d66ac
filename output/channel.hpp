// Messages between a job and its writer: each is a 64-bit length and that many bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "writers/files/descriptor.hpp"

namespace timing::output {

/// The first byte of the writer's one answer. The file's path, or the cause, follows.
inline constexpr char answer_written = '+';
inline constexpr char answer_failed = '-';

inline bool send_message(const Descriptor& socket, std::string_view bytes) {
  const std::uint64_t length = bytes.size();
  return socket.send({reinterpret_cast<const char*>(&length), sizeof length}) && socket.send(bytes);
}

/// Nothing if the other side has gone.
inline std::optional<std::string> receive_message(const Descriptor& socket) {
  std::uint64_t length = 0;
  if (socket.read({reinterpret_cast<char*>(&length), sizeof length}) != sizeof length) return {};
  std::string bytes(length, '\0');
  if (socket.read(bytes) != length) return {};
  return bytes;
}

}  // namespace timing::output
