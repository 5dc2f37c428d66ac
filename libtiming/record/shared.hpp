// Storage that one thread writes while others read it, with no lock.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <utility>

namespace timing::record {

/// A value with one writer. On x86 each access is a plain load or store.
template <class T>
class Shared {
 public:
  constexpr Shared() = default;
  constexpr explicit Shared(T value) : value_(value) {}

  T get() const { return value_.load(std::memory_order_acquire); }
  void set(T value) { value_.store(value, std::memory_order_release); }
  void add(T amount) { set(peek() + amount); }

  /// For the hot path: these order nothing.
  T peek() const { return value_.load(std::memory_order_relaxed); }
  void poke(T value) { value_.store(value, std::memory_order_relaxed); }

 private:
  std::atomic<T> value_{};
};

/// A list whose elements never move, so that any thread may read those below size().
template <class T>
class AppendOnly {
 public:
  AppendOnly() = default;
  AppendOnly(const AppendOnly&) = delete;
  AppendOnly& operator=(const AppendOnly&) = delete;
  ~AppendOnly() {
    for (std::size_t at = 0; at < size(); ++at) std::destroy_at(&(*this)[at]);
    for (std::size_t block = 0; blocks_[block] != nullptr; ++block) {
      std::allocator<T>().deallocate(blocks_[block], first_size << block);
    }
  }

  std::size_t size() const { return size_.get(); }

  T& operator[](std::size_t at) const {
    const std::size_t block = block_of(at);
    return blocks_[block][at + first_size - (first_size << block)];
  }

  template <class... Arguments>
  T& append(Arguments&&... arguments) {
    const std::size_t at = size();
    T*& block = blocks_[block_of(at)];
    if (block == nullptr) block = std::allocator<T>().allocate(first_size << block_of(at));
    T* element = new (&(*this)[at]) T(std::forward<Arguments>(arguments)...);
    size_.set(at + 1);
    return *element;
  }

 private:
  static constexpr std::size_t first_size = 8;
  static std::size_t block_of(std::size_t at) { return std::bit_width(at / first_size + 1) - 1; }

  std::array<T*, 30> blocks_{};
  Shared<std::size_t> size_;
};

}  // namespace timing::record
