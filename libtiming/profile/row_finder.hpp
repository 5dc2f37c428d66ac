#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "libtiming/profile/shape.hpp"

namespace timing {

/// A hash index over a list that is kept elsewhere. It allocates nothing for a single row, which
/// makes it several times faster to fill than std::unordered_map.
class RowFinder {
 public:
  /// The row with this hash for which `matches(row)` holds, or no_index.
  template <class Matches>
  Index find(std::uint64_t hash, Matches matches) const {
    const std::uint32_t tag = tag_of(hash);
    for (std::size_t at = home(tag);; at = next(at)) {
      const Slot& slot = slots_[at];
      if (slot.row == no_index || (slot.tag == tag && matches(slot.row))) return slot.row;
    }
  }

  void reserve(std::size_t rows) {
    if (2 * rows <= slots_.size()) return;
    std::vector<Slot> old(std::bit_ceil(2 * rows));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.row != no_index) put(slot);
    }
  }

  void add(std::uint64_t hash, Index row) {
    reserve(++used_);
    put({tag_of(hash), row});
  }

  /// As find(), but where there is no such row it adds `new_row` and returns that.
  template <class Matches>
  Index find_or_add(std::uint64_t hash, Index new_row, Matches matches) {
    const Index row = find(hash, matches);
    if (row != no_index) return row;
    add(hash, new_row);
    return new_row;
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    Index row = no_index;
  };

  static std::uint32_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15U) >> 32U);
  }
  std::size_t home(std::uint32_t tag) const { return (tag * slots_.size()) >> 32U; }
  std::size_t next(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void put(Slot slot) {
    std::size_t at = home(slot.tag);
    while (slots_[at].row != no_index) at = next(at);
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t used_ = 0;
};

}  // namespace timing
