#include "writers/text/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace timing::text {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = false;
};

bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {lead, 1, true};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!continues(byte)) return {};
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  const char32_t least = bytes == 2 ? 0x80 : bytes == 3 ? 0x800 : 0x10000;
  if (code < least || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return {};
  return {code, bytes, true};
}

bool steers_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x200e && code <= 0x200f) ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view bytes, bool controls_too) {
  std::string out;
  out.reserve(bytes.size());
  while (!bytes.empty()) {
    const Character next = first_character(bytes);
    const bool escape = !next.valid || (controls_too && steers_terminal(next.code));
    for (const char byte : bytes.substr(0, next.bytes)) {
      if (escape) {
        out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      } else {
        out += byte;
      }
    }
    bytes.remove_prefix(next.bytes);
  }
  return out;
}

std::string blanks_to_fill(std::string_view text, std::size_t width) {
  std::string blanks(width - std::min(width, display_width(text)), ' ');
  return blanks;
}

}  // namespace

std::string printable(std::string_view bytes) { return escaped(bytes, true); }
std::string valid_utf8(std::string_view bytes) { return escaped(bytes, false); }

std::size_t display_width(std::string_view text) {
  if (std::none_of(text.begin(), text.end(), continues)) return text.size();
  // fmt pads by display width, and no character has more columns than bytes.
  const std::size_t padding = fmt::format("{:{}}", text, text.size()).size() - text.size();
  return text.size() - padding;
}

std::string pad_right(std::string_view text, std::size_t width) {
  return std::string(text) + blanks_to_fill(text, width);
}

std::string pad_left(std::string_view text, std::size_t width) {
  return blanks_to_fill(text, width).append(text);
}

std::string_view cut(std::string_view text, std::size_t width) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < text.size();) {
    const std::size_t bytes = first_character(text.substr(end)).bytes;
    used += display_width(text.substr(end, bytes));
    if (used > width) break;
    end += bytes;
  }
  return text.substr(0, end);
}

std::string shorten(std::string_view text, std::size_t width) {
  const std::size_t whole = display_width(text);
  if (whole <= width || width < 5) return std::string(cut(text, width));
  const std::size_t tail_width = (width - 3) / 2;
  const std::string_view tail = text.substr(cut(text, whole - tail_width).size());
  return fmt::format("{}...{}", cut(text, width - 3 - display_width(tail)), tail);
}

std::string replaced(std::string text, std::string_view letters, char by) {
  const auto listed = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
  std::replace_if(text.begin(), text.end(), listed, by);
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.emplace_back(text.substr(from, to - from));
    from = to + 1;
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (&part != parts.data()) out += separator;
    out += part;
  }
  return out;
}

}  // namespace timing::text
