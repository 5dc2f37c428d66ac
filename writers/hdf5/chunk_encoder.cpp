// The stream follows RFC 1950 (zlib) and RFC 1951 (deflate).
#include "writers/hdf5/chunk_encoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace timing::hdf5 {
namespace {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::span<const std::uint8_t>;

std::uint64_t load(const std::uint8_t* from) {
  std::uint64_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

template <unsigned bits>
void swap_lanes(std::uint64_t& low, std::uint64_t& high) {
  constexpr std::uint64_t even_lanes = ~std::uint64_t{0} / ((std::uint64_t{1} << bits) + 1);
  const std::uint64_t change = ((low >> bits) ^ high) & even_lanes;
  high ^= change;
  low ^= change << bits;
}

/// Byte b of element e goes to `b * count + e`. Eight words at a time are an 8 x 8 transposition.
void shuffle(Bytes in, std::size_t size, std::uint8_t* out) {
  const std::size_t count = in.size() / size;
  const std::size_t whole = count - count % 8;
  for (std::size_t byte = 0; byte < size; byte += 8) {
    for (std::size_t at = 0; at < whole; at += 8) {
      const std::uint8_t* from = in.data() + at * size + byte;
      std::array<std::uint64_t, 8> words{};
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) words[i] = load(from + i * size);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) swap_lanes<32>(words[i], words[i + 4]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i)
        swap_lanes<16>(words[i + (i & 2)], words[i + (i & 2) + 2]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) swap_lanes<8>(words[2 * i], words[2 * i + 1]);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) std::memcpy(out + (byte + i) * count + at, &words[i], 8);
    }
  }
  for (std::size_t at = whole; at < count; ++at) {
    for (std::size_t byte = 0; byte < size; ++byte) out[byte * count + at] = in[at * size + byte];
  }
}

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

  void repeat(std::uint64_t count, std::uint64_t value) {
    second = (second + count * first + count * (count + 1) / 2 * value) % modulus;
    first = (first + count * value) % modulus;
  }
};

/// HDF5's form: big-endian pairs of bytes, and 65535 for a sum of 0 (the data is never all zero).
/// An odd size needs a zero byte after it.
std::uint32_t fletcher32(Bytes bytes) {
  constexpr std::uint64_t modulus = 65535;
  RunningSums<modulus> sums;
  sums.add((bytes.size() + 1) / 2, [data = bytes.data()](std::size_t at) {
    std::uint16_t pair = 0;
    std::memcpy(&pair, data + 2 * at, sizeof pair);
    return pair;
  });
  // Swapping the bytes of every pair multiplies both sums by 256.
  const auto finish = [](std::uint64_t sum) { return sum == 0 ? modulus : sum * 256 % modulus; };
  return static_cast<std::uint32_t>(finish(sums.second) << 16U | finish(sums.first));
}

/// Bits in the order of the stream.
struct Code {
  std::uint32_t bits = 0;
  unsigned length = 0;
};

/// Deflate's fixed Huffman code.
constexpr Code symbol_code(unsigned symbol) {
  const Code code = symbol < 144   ? Code{0x30 + symbol, 8}
                    : symbol < 256 ? Code{0x190 + symbol - 144, 9}
                    : symbol < 280 ? Code{symbol - 256, 7}
                                   : Code{0xC0 + symbol - 280, 8};
  Code reversed{0, code.length};
  for (unsigned bit = 0; bit < code.length; ++bit) {
    reversed.bits = reversed.bits << 1U | (code.bits >> bit & 1U);
  }
  return reversed;
}

constexpr unsigned shortest_match = 3;
constexpr unsigned longest_match = 258;
constexpr Code end_of_block = symbol_code(256);

constexpr auto literal_codes = [] {
  std::array<Code, 256> codes{};
  for (unsigned byte = 0; byte < codes.size(); ++byte) codes[byte] = symbol_code(byte);
  return codes;
}();

/// By length: repeat the last byte. The distance, 1, is five zero bits.
constexpr auto repeat_codes = [] {
  std::array<Code, longest_match + 1> codes{};
  for (unsigned length = shortest_match; length <= longest_match; ++length) {
    const unsigned above = length - shortest_match;
    const bool longest = length == longest_match;
    const auto extra = static_cast<unsigned>(longest ? 0 : std::bit_width(above / 8));
    const Code code = symbol_code(longest ? 285 : 257 + 4 * extra + (above >> extra));
    codes[length] = {code.bits | above % (1U << extra) << code.length, code.length + extra + 5};
  }
  return codes;
}();

/// The same from four bytes back, which zlib copies faster: no byte waits for the one before.
constexpr Code from_four_back(Code repeat) {
  return {repeat.bits | 0b11000U << (repeat.length - 5), repeat.length};
}

class ZlibStream {
 public:
  explicit ZlibStream(std::uint8_t* out) : out_(out) { put({0x0178, 16}); }

  void store(Bytes bytes) {
    if (in_runs_ && bytes.size() <= 16) {  // Too few to pay for a block of their own.
      for (const std::uint8_t byte : bytes) put(literal_codes[byte]);
      adler_.add(bytes.size(), [data = bytes.data()](std::size_t at) { return data[at]; });
      return;
    }
    while (!bytes.empty()) {
      const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 0xFFFF));
      leave_runs();
      put({0b000, 3});
      align();
      put({size | ~size << 16U, 32});
      out_ = std::copy_n(bytes.data(), size, out_);
      adler_.add(size, [data = bytes.data()](std::size_t at) { return data[at]; });
      bytes = bytes.subspan(size);
    }
  }

  void run(std::uint8_t byte, std::size_t count) {
    adler_.repeat(count, byte);
    if (!in_runs_) put({0b010, 3});
    in_runs_ = true;
    put(literal_codes[byte]);
    const bool is_long = --count > longest_match;
    if (is_long) {
      put(repeat_codes[shortest_match]);
      count -= shortest_match;
    }
    while (count >= shortest_match) {
      const std::size_t length = std::min<std::size_t>(count, longest_match);
      put(is_long ? from_four_back(repeat_codes[length]) : repeat_codes[length]);
      count -= length;
    }
    for (; count > 0; --count) put(literal_codes[byte]);
  }

  /// Returns the end of the stream.
  std::uint8_t* finish() {
    leave_runs();
    put({0b011, 3});
    put(end_of_block);
    align();
    put({__builtin_bswap32(static_cast<std::uint32_t>(adler_.second << 16U | adler_.first)), 32});
    return out_;
  }

 private:
  /// Touches eight bytes.
  void put(Code code) {
    pending_ |= std::uint64_t{code.bits} << pending_bits_;
    pending_bits_ += code.length;
    std::memcpy(out_, &pending_, sizeof pending_);
    out_ += pending_bits_ / 8;
    pending_ >>= pending_bits_ & ~7U;
    pending_bits_ %= 8;
  }

  void align() { put({0, (8 - pending_bits_) % 8}); }

  void leave_runs() {
    if (in_runs_) put(end_of_block);
    in_runs_ = false;
  }

  std::uint8_t* out_;
  std::uint64_t pending_ = 0;
  unsigned pending_bits_ = 0;
  bool in_runs_ = false;
  RunningSums<65521> adler_{1, 0};
};

/// Finds runs a word at a time. One of 16 bytes pays for the block headers around it.
std::uint8_t* deflate_runs(Bytes in, std::uint8_t* out) {
  ZlibStream stream(out);
  const std::uint8_t* const data = in.data();
  std::size_t done = 0;
  for (std::size_t at = 0; at + 16 <= in.size();) {
    const std::uint64_t word = load(data + at);
    if (word != std::rotl(load(data + at + 8), 8) || word != std::rotl(word, 8)) {
      at += 8;
      continue;
    }
    std::size_t start = at;
    while (start > done && data[start - 1] == data[at]) --start;
    std::size_t end = at + 16;
    while (end + 8 <= in.size() && load(data + end) == word) end += 8;
    while (end < in.size() && data[end] == data[at]) ++end;
    stream.store(in.subspan(done, start - done));
    stream.run(data[at], end - start);
    at = done = end;
  }
  stream.store(in.subspan(done));
  return stream.finish();
}

}  // namespace

std::span<const std::uint8_t> ChunkEncoder::encode(std::span<const std::byte> chunk,
                                                   std::size_t words) {
  Bytes bytes(reinterpret_cast<const std::uint8_t*>(chunk.data()), chunk.size());
  if (words > 0) {
    shuffled_.resize(std::max(shuffled_.size(), bytes.size()));
    shuffle(bytes, 8 * words, shuffled_.data());
    bytes = {shuffled_.data(), bytes.size()};
  }
  encoded_.resize(std::max(encoded_.size(), bytes.size() + bytes.size() / 1024 + 64));
  std::uint8_t* const end = deflate_runs(bytes, encoded_.data());
  *end = 0;
  const std::uint32_t checksum = fletcher32({encoded_.data(), end});
  std::memcpy(end, &checksum, sizeof checksum);
  return {encoded_.data(), end + sizeof checksum};
}

}  // namespace timing::hdf5
