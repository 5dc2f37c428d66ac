// Messages between a job and its writer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "writers/files/descriptor.hpp"

namespace timing::output {

/// The writer's first argument. A static program, or a long job, may meet a later release's writer.
inline constexpr const char* protocol = "protocol-2";

/// In the order in which they are sent.
enum class Kind : std::uint64_t {
  rank,     ///< A RankProfile that counts in the statistics, and whose rows are stored.
  partial,  ///< A PartialProfile.
  rows,     ///< A RankProfile that the PartialProfile has counted.
  end,
  // The answer: any findings, and then one of the last two.
  finding,  ///< A sentence about a recorded problem.
  written,  ///< The file's path.
  failed,   ///< The cause.
};

struct Message {
  Kind kind;
  std::string bytes;
};

struct MessageHeader {
  Kind kind;
  std::uint64_t length;
};

inline bool send_message(const Descriptor& socket, Kind kind, std::string_view bytes) {
  const MessageHeader header{kind, bytes.size()};
  return socket.send({reinterpret_cast<const char*>(&header), sizeof header}) && socket.send(bytes);
}

/// Nothing if the other side has gone.
inline std::optional<Message> receive_message(const Descriptor& socket) {
  MessageHeader header{};
  if (socket.read({reinterpret_cast<char*>(&header), sizeof header}) != sizeof header) return {};
  Message message{header.kind, std::string(header.length, '\0')};
  if (socket.read(message.bytes) != header.length) return {};
  return message;
}

}  // namespace timing::output
