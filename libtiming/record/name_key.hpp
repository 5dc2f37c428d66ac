// A name as a few words, so that the hot path can hash and compare it without a call.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace timing::record {

/// Up to this length a name is all in its key's head and tail.
inline constexpr std::size_t short_name_bytes = 16;

template <class Word>
Word load_word(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Never reads outside the name.
struct NameKey {
  explicit NameKey(std::string_view name) : text(name) {
    const char* bytes = name.data();
    const std::size_t length = name.size();
    if (length >= 8) [[likely]] {
      head = load_word<std::uint64_t>(bytes);
      tail = load_word<std::uint64_t>(bytes + length - 8);
    } else if (length >= 4) {
      head = load_word<std::uint32_t>(bytes);
      tail = load_word<std::uint32_t>(bytes + length - 4);
    } else if (length > 0) {
      head = load_word<std::uint8_t>(bytes) | load_word<std::uint8_t>(bytes + length / 2) << 8U;
      tail = load_word<std::uint8_t>(bytes + length - 1);
    }
  }

  std::uint64_t hash() const {
    std::uint64_t hash = mix(head + text.size(), tail);
    for (std::size_t at = 8; at + 8 < text.size(); at += 16) {
      const std::size_t second = at + 16 <= text.size() ? at + 8 : at;
      hash = std::rotl(hash, 5) + mix(load_word<std::uint64_t>(text.data() + at),
                                      load_word<std::uint64_t>(text.data() + second));
    }
    return hash;
  }

  std::string_view text;
  std::uint64_t head = 0;
  std::uint64_t tail = 0;

 private:
  static std::uint64_t mix(std::uint64_t left, std::uint64_t right) {
    __extension__ using Product = unsigned __int128;
    const Product product = Product{left ^ 0xA0761D6478BD642FU} * (right ^ 0xE7037ED1A0B428DBU);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
};

/// Trailing blanks are never part of a name, so that C and Fortran agree on it.
inline std::string_view trimmed(const char* name, std::size_t length) {
  if (length > 0 && name[length - 1] == ' ') [[unlikely]] {
    constexpr std::uint64_t eight_blanks = 0x2020202020202020U;
    while (length >= 8 && load_word<std::uint64_t>(name + length - 8) == eight_blanks) length -= 8;
    while (length > 0 && name[length - 1] == ' ') --length;
  }
  return {name, length};
}

inline std::string_view trimmed(const char* name) {
  return name == nullptr ? "(null)" : trimmed(name, std::strlen(name));
}

/// A name also ends at a NUL, as in Fortran's 'solve'//c_null_char. Only the careful path looks.
inline std::string_view before_nul(std::string_view name) {
  return trimmed(name.data(), std::min(name.size(), name.find('\0')));
}

}  // namespace timing::record
