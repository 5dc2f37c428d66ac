#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "libtiming/profile/shape.hpp"

namespace timing {

/// A hash index over a list that is kept elsewhere. It allocates nothing for a single row, which
/// makes it several times faster to fill than std::unordered_map.
class RowFinder {
 public:
  /// The row with this hash for which `matches(row)` holds. If there is none, it notes `new_row`
  /// under the hash and returns that.
  template <class Matches>
  Index find_or_add(std::uint64_t hash, Index new_row, Matches matches) {
    if (2 * (used_ + 1) > slots_.size()) grow();
    const auto tag = static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15U) >> 32U);
    for (std::size_t at = home(tag);; at = (at + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[at];
      if (slot.row == no_index) {
        slot = {tag, new_row};
        ++used_;
        return new_row;
      }
      if (slot.tag == tag && matches(slot.row)) return slot.row;
    }
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    Index row = no_index;
  };

  std::size_t home(std::uint32_t tag) const { return (tag * slots_.size()) >> 32U; }

  void grow() {
    std::vector<Slot> old(std::max<std::size_t>(16, 2 * slots_.size()));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.row == no_index) continue;
      std::size_t at = home(slot.tag);
      while (slots_[at].row != no_index) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace timing
