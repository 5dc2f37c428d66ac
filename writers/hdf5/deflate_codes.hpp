// The Huffman codes that ChunkEncoder writes with, as RFC 1951 defines them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace timing::hdf5::deflate {

/// Bits in the order of the stream.
struct Code {
  std::uint32_t bits = 0;
  unsigned length = 0;

  constexpr Code then(Code next) const {
    return {bits | next.bits << length, length + next.length};
  }
};

/// The code that these lengths stand for. A length of 0 leaves the symbol out.
template <std::size_t symbols>
constexpr std::array<Code, symbols> canonical(const std::array<unsigned, symbols>& lengths) {
  std::array<Code, symbols> codes{};
  std::uint32_t next = 0;
  for (unsigned length = 1; length <= 15; ++length, next *= 2) {
    for (std::size_t symbol = 0; symbol < symbols; ++symbol) {
      if (lengths[symbol] != length) continue;
      for (unsigned bit = length; bit-- > 0;)
        codes[symbol] = codes[symbol].then({next >> bit & 1U, 1});
      ++next;
    }
  }
  return codes;
}

inline constexpr unsigned shortest_match = 3;
inline constexpr unsigned longest_match = 258;

/// All that a block of one kind is written with.
struct Alphabet {
  std::array<Code, 128> header{};
  std::size_t header_size = 0;
  std::array<Code, 256> literals{};
  std::array<Code, longest_match + 1> matches{};  ///< By length. A distance follows.
  Code one_back{};
  Code eight_back{};
  Code end{};

  template <std::size_t symbols, std::size_t distances>
  constexpr Alphabet(const std::array<unsigned, symbols>& lengths,
                     const std::array<unsigned, distances>& distance_lengths) {
    const auto codes = canonical(lengths);
    std::copy_n(codes.begin(), literals.size(), literals.begin());
    end = codes[256];
    for (unsigned length = shortest_match; length < longest_match; ++length) {
      const unsigned above = length - shortest_match;
      const auto extra = static_cast<unsigned>(std::bit_width(above / 8));
      matches[length] =
          codes[257 + 4 * extra + (above >> extra)].then({above % (1U << extra), extra});
    }
    matches[longest_match] = codes[285];
    one_back = canonical(distance_lengths)[0];
    eight_back = canonical(distance_lengths)[5].then({1, 1});
  }

  constexpr void add_to_header(Code code) { header.at(header_size++) = code; }
};

template <std::size_t symbols, class Length>
constexpr std::array<unsigned, symbols> lengths_of(Length length) {
  std::array<unsigned, symbols> lengths{};
  for (unsigned symbol = 0; symbol < symbols; ++symbol) lengths[symbol] = length(symbol);
  return lengths;
}

/// Its header is three bits, which suits short blocks.
inline constexpr Alphabet fixed = [] {
  Alphabet alphabet(lengths_of<288>([](unsigned symbol) {
                      return symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
                    }),
                    lengths_of<32>([](unsigned) { return 5; }));
  alphabet.add_to_header({0b010, 3});
  return alphabet;
}();

/// For values among unknowns: long matches and the bytes of 0, -1 and -2 are short. The lengths
/// fill the code exactly, as inflate demands.
inline constexpr Alphabet sparse = [] {
  constexpr auto lengths = lengths_of<286>([](unsigned symbol) {
    if (symbol >= 284) return 3;
    if (symbol == 0xFF) return 4;
    if (symbol == 0x00 || symbol == 0xFE) return 5;
    return symbol <= 256 ? 9 : symbol <= 262 ? 7 : 8;
  });
  constexpr std::array<unsigned, 6> distances{1, 0, 0, 0, 0, 1};
  Alphabet alphabet(lengths, distances);

  // The header spells out those lengths in a code of its own, whose 16 repeats the last one.
  constexpr std::array<unsigned, 19> spelling_lengths{4, 4, 0, 4, 4, 4, 0, 4, 4,
                                                      4, 0, 0, 0, 0, 0, 0, 1};
  constexpr auto spelling = canonical(spelling_lengths);
  alphabet.add_to_header({0b100, 3});
  alphabet.add_to_header(
      Code{lengths.size() - 257, 5}.then({distances.size() - 1, 5}).then({19 - 4, 4}));
  for (const int symbol : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}) {
    alphabet.add_to_header({spelling_lengths[symbol], 3});
  }
  for (std::size_t at = 0; at < lengths.size();) {
    unsigned same = 0;
    while (at > 0 && same < 6 && at + same < lengths.size() &&
           lengths[at + same] == lengths[at - 1])
      ++same;
    alphabet.add_to_header(same >= 3 ? spelling[16].then({same - 3, 2}) : spelling[lengths[at]]);
    at += same >= 3 ? same : 1;
  }
  for (const unsigned length : distances) alphabet.add_to_header(spelling[length]);
  return alphabet;
}();

}  // namespace timing::hdf5::deflate
