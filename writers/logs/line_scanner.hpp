// Finds the few lines of a long file that matter, without splitting the rest into lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace timing::logs {

/// Longer lines are passed over.
inline constexpr std::size_t longest_line = 64 * 1024;

/// Text that makes a line worth a look. Each distinct anchor costs one memchr over the file, and a
/// comparison wherever it occurs, so anchors are few and rare.
struct Marker {
  std::string_view text;
  char anchor = 0;     ///< One of the bytes of `text`.
  unsigned flags = 0;  ///< Passed on in Line::flags.
};

struct Line {
  std::string_view text;     ///< Without the line feed.
  std::uint64_t offset = 0;  ///< In the file.
  bool terminated = true;    ///< Only a file's last line can lack its line feed.
  unsigned flags = 0;        ///< Those of all its markers.
};

/// Gives `visit` the first line, each line with a marker, and the next whenever it returns true.
/// Returns the first few bytes of the file. Memory is constant. Throws Error.
std::string scan_lines(const std::string& path, std::span<const Marker> markers,
                       const std::function<bool(const Line&)>& visit);

}  // namespace timing::logs
