// Writes the stream of RFC 1950, for a caller that has found the repeats.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "writers/hdf5/deflate_codes.hpp"

namespace timing::hdf5 {

/// The sum of some values and the sum of those sums, which is both Adler's and Fletcher's checksum.
template <std::uint64_t modulus>
struct RunningSums {
  std::uint64_t first = 0;
  std::uint64_t second = 0;

  /// For up to 2^24 values of 16 bits.
  template <class Value>
  void add(std::size_t count, Value value) {
    std::uint64_t a = first;
    std::uint64_t b = second;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < count; ++at) b += a += value(at);
    first = a % modulus;
    second = b % modulus;
  }

  /// Adds `count` times the `length` values whose own sums are `one`.
  void repeat(std::uint64_t count, std::uint64_t length, RunningSums one) {
    const std::uint64_t earlier = count * (count - 1) / 2 * one.first;
    second = (second + length * (count * first + earlier) + count * one.second) % modulus;
    first = (first + count * one.first) % modulus;
  }
};

class ZlibStream {
 public:
  ZlibStream(std::uint8_t* out, const deflate::Alphabet& alphabet) : out_(out), codes_(alphabet) {
    put({0x0178, 16});
  }

  void store(std::span<const std::uint8_t> bytes) {
    if (coding_ && bytes.size() <= 16) {  // Too few to pay for a block of their own.
      for (const std::uint8_t byte : bytes) put(codes_.literals[byte]);
      adler_.add(bytes.size(), [data = bytes.data()](std::size_t at) { return data[at]; });
      return;
    }
    while (!bytes.empty()) {
      const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 0xFFFF));
      stop_coding();
      put({0b000, 3});
      align();
      put({size | ~size << 16U, 32});
      out_ = std::copy_n(bytes.data(), size, out_);
      adler_.add(size, [data = bytes.data()](std::size_t at) { return data[at]; });
      bytes = bytes.subspan(size);
    }
  }

  /// At least one byte.
  void run(std::uint8_t byte, std::size_t count) {
    adler_.repeat(count, 1, {byte, byte});
    start_coding();
    put(codes_.literals[byte]);
    // From eight back zlib copies faster: no byte waits for the one before.
    constexpr std::size_t lead = 7;
    const bool is_long = --count > 2 * deflate::longest_match;
    if (is_long) copy(lead, codes_.one_back);
    count = is_long ? copy(count - lead, codes_.eight_back) : copy(count, codes_.one_back);
    for (; count > 0; --count) put(codes_.literals[byte]);
  }

  /// `count` more of the word that a run has just ended.
  void repeat_word(std::span<const std::uint8_t, 8> word, std::size_t count) {
    Adler one;
    one.add(word.size(), [word](std::size_t at) { return word[at]; });
    adler_.repeat(count, word.size(), one);
    for (const std::uint8_t byte : word.last(copy(8 * count, codes_.eight_back))) {
      put(codes_.literals[byte]);
    }
  }

  /// Returns the end of the stream.
  std::uint8_t* finish() {
    stop_coding();
    put({0b011, 3});
    put(deflate::fixed.end);
    align();
    put({__builtin_bswap32(static_cast<std::uint32_t>(adler_.second << 16U | adler_.first)), 32});
    return out_;
  }

 private:
  using Adler = RunningSums<65521>;

  /// Touches eight bytes.
  void put(deflate::Code code) {
    pending_ |= std::uint64_t{code.bits} << pending_bits_;
    pending_bits_ += code.length;
    std::memcpy(out_, &pending_, sizeof pending_);
    out_ += pending_bits_ / 8;
    pending_ >>= pending_bits_ & ~7U;
    pending_bits_ %= 8;
  }

  void align() { put({0, (8 - pending_bits_) % 8}); }

  /// Returns the bytes that are left, being too few for a match.
  std::size_t copy(std::size_t count, deflate::Code distance) {
    while (count >= deflate::shortest_match) {
      const std::size_t length = std::min<std::size_t>(count, deflate::longest_match);
      put(codes_.matches[length].then(distance));
      count -= length;
    }
    return count;
  }

  void start_coding() {
    if (coding_) return;
    for (const deflate::Code code : std::span(codes_.header).first(codes_.header_size)) put(code);
    coding_ = true;
  }

  void stop_coding() {
    if (coding_) put(codes_.end);
    coding_ = false;
  }

  std::uint8_t* out_;
  const deflate::Alphabet& codes_;
  std::uint64_t pending_ = 0;
  unsigned pending_bits_ = 0;
  bool coding_ = false;
  Adler adler_{1, 0};
};

}  // namespace timing::hdf5
