// The two directions of the encoding. Both have the same calls, so that one function describes a
// type's layout for both.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "libtiming/profile/result.hpp"

namespace timing {

static_assert(std::endian::native == std::endian::little);

class ByteWriter {
 public:
  static constexpr bool reads = false;

  explicit ByteWriter(std::size_t expected_bytes) { bytes_.reserve(expected_bytes); }

  /// Seven bits a byte. One is added first, so that "unknown" and "no index" are short.
  template <class Integer>
  void number(const Integer& value) {
    auto rest = static_cast<std::make_unsigned_t<Integer>>(value);
    ++rest;
    char* next = room(10);
    for (; rest >= 0x80U; rest >>= 7U) *next++ = static_cast<char>(rest | 0x80U);
    *next++ = static_cast<char>(rest);
    size_ = static_cast<std::size_t>(next - bytes_.data());
  }

  template <class Plain>
  void raw(const Plain& value) {
    append(&value, sizeof value);
  }

  void flag(const bool& value) { number(value ? 1 : 0); }

  void text(const std::string& value) {
    number(value.size());
    append(value.data(), value.size());
  }

  /// A count of things that follow.
  std::size_t count(std::size_t things) {
    number(things);
    return things;
  }

  std::string take() && {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  char* room(std::size_t more) {
    // A little at a time, so that spare capacity is never touched.
    if (bytes_.size() - size_ < more) [[unlikely]]
      bytes_.resize(size_ + more + 4096);
    return bytes_.data() + size_;
  }

  void append(const void* data, std::size_t size) {
    std::memcpy(room(size), data, size);
    size_ += size;
  }

  std::string bytes_;
  std::size_t size_ = 0;
};

class ByteReader {
 public:
  static constexpr bool reads = true;

  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  static void require(bool sound) {
    if (!sound) [[unlikely]]
      throw Error("the encoded timings are damaged");
  }

  template <class Integer>
  void number(Integer& value) {
    std::make_unsigned_t<Integer> bits = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(shift < 8 * sizeof bits);
      const auto byte = static_cast<unsigned char>(*take(1));
      bits |= static_cast<decltype(bits)>(byte & 0x7FU) << shift;
      if (byte < 0x80U) break;
    }
    value = static_cast<Integer>(bits - 1);
  }

  template <class Plain>
  void raw(Plain& value) {
    std::memcpy(&value, take(sizeof value), sizeof value);
  }

  void flag(bool& value) {
    int digit = 0;
    number(digit);
    value = digit != 0;
  }

  void text(std::string& value) {
    const std::size_t size = count(0);
    value.assign(take(size), size);
  }

  /// Each thing takes at least a byte, which bounds the count.
  std::size_t count(std::size_t things) {
    number(things);
    require(things <= left());
    return things;
  }

  std::size_t left() const { return rest_.size(); }

 private:
  const char* take(std::size_t size) {
    require(size <= left());
    const char* start = rest_.data();
    rest_.remove_prefix(size);
    return start;
  }

  std::string_view rest_;
};

}  // namespace timing
