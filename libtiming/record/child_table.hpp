#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "libtiming/record/node.hpp"

namespace timing::record {

inline std::uint64_t hash_of(timing_id id) { return static_cast<std::uint64_t>(id) << 36U; }
inline std::uint64_t hash_of(const NameKey& key) { return key.hash(); }

/// Finds a node by its parent and its id or name. Open addressing, kept nearly empty because a
/// second probe costs a mispredicted branch.
template <class Key>
class ChildTable {
 public:
  Node* find(const Node* parent, const Key& key) const {
    for (std::size_t at = home(parent, key);; at = (at + 1) & mask_) {
      Node* node = slots_[at];
      if (node == nullptr) [[unlikely]]
        return nullptr;
      if (node->parent == parent && node->is(key)) [[likely]]
        return node;
    }
  }

  /// Makes room for one more node, so that add() cannot fail.
  void reserve() {
    const std::size_t slots_per_node = used_ < 4096 ? 16 : 4;
    if (slots_per_node * ++used_ <= slots_.size()) return;
    std::vector<Node*> old(2 * slots_.size());
    old.swap(slots_);
    mask_ = slots_.size() - 1;
    --shift_;
    for (Node* node : old) {
      if (node != nullptr) add(*node);
    }
  }

  void add(Node& node) {
    std::size_t at = home(node.parent, key_of(node));
    while (slots_[at] != nullptr) at = (at + 1) & mask_;
    slots_[at] = &node;
  }

 private:
  static constexpr unsigned first_bits = 7;

  static Key key_of(const Node& node) {
    if constexpr (std::is_same_v<Key, NameKey>) {
      return NameKey(node.name->text);
    } else {
      return node.id;
    }
  }

  std::size_t home(const Node* parent, const Key& key) const {
    return ((std::bit_cast<std::uintptr_t>(parent) ^ hash_of(key)) * 0x9E3779B97F4A7C15U) >> shift_;
  }

  std::vector<Node*> slots_ = std::vector<Node*>(std::size_t{1} << first_bits);
  unsigned shift_ = 64 - first_bits;
  std::size_t mask_ = slots_.size() - 1;
  std::size_t used_ = 0;
};

}  // namespace timing::record
