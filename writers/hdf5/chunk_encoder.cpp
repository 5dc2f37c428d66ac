#include "writers/hdf5/chunk_encoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "writers/hdf5/zlib_stream.hpp"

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

/// Finds runs a word at a time. One of 16 bytes pays for the block headers around it.
std::uint8_t* deflate_runs(Bytes in, std::uint8_t* out) {
  ZlibStream stream(out, deflate::fixed);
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

/// For words that are mostly the same as the one before.
std::uint8_t* deflate_words(Bytes in, std::uint8_t* out) {
  ZlibStream stream(out, deflate::sparse);
  std::uint8_t held = 0;  // A value's last bytes often begin the run after it.
  std::size_t count = 0;
  const auto add = [&](std::uint8_t byte, std::size_t more) {
    if (count > 0 && byte != held) stream.run(held, std::exchange(count, 0));
    held = byte;
    count += more;
  };
  for (std::size_t at = 0, end = 0; at < in.size(); at = end) {
    const std::uint64_t word = load(&in[at]);
    for (end = at + 8; end < in.size() && load(&in[end]) == word;) end += 8;
    if (word == std::rotl(word, 8)) {
      add(in[at], end - at);
      continue;
    }
    for (const std::uint8_t byte : in.subspan(at, 8)) add(byte, 1);
    if (end == at + 8) continue;
    stream.run(held, std::exchange(count, 0));
    stream.repeat_word(in.subspan(at).first<8>(), (end - at) / 8 - 1);
  }
  if (count > 0) stream.run(held, count);
  return stream.finish();
}

}  // namespace

Bytes ChunkEncoder::encode(std::span<const std::byte> chunk, std::size_t words) {
  Bytes bytes(reinterpret_cast<const std::uint8_t*>(chunk.data()), chunk.size());
  if (words > 0) {
    shuffled_.resize(std::max(shuffled_.size(), bytes.size()));
    shuffle(bytes, 8 * words, shuffled_.data());
    bytes = {shuffled_.data(), bytes.size()};
  }
  return seal(deflate_runs(bytes, room_for(bytes.size())));
}

Bytes ChunkEncoder::encode_sparse(std::span<const std::int64_t> chunk) {
  const Bytes bytes(reinterpret_cast<const std::uint8_t*>(chunk.data()), chunk.size_bytes());
  return seal(deflate_words(bytes, room_for(bytes.size())));
}

std::uint8_t* ChunkEncoder::room_for(std::size_t bytes) {
  encoded_.resize(std::max(encoded_.size(), bytes + bytes / 8 + 128));  // At most 9 bits a byte.
  return encoded_.data();
}

Bytes ChunkEncoder::seal(std::uint8_t* end) {
  *end = 0;
  const std::uint32_t checksum = fletcher32({encoded_.data(), end});
  std::memcpy(end, &checksum, sizeof checksum);
  return {encoded_.data(), end + sizeof checksum};
}

}  // namespace timing::hdf5
