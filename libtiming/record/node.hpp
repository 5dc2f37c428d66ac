// A node of one thread's call tree.
//
// Recursion is folded. Entering a name that is already open makes no deeper path: time goes to one
// node for that name directly under the innermost region that was not recursive. The calls are
// counted on a link for the real caller, which keeps the edges exact.
#pragma once

#include <cstdint>
#include <cstring>

#include "libtiming/profile/metric.hpp"
#include "libtiming/profile/shape.hpp"
#include "libtiming/record/name_key.hpp"
#include "libtiming/record/names.hpp"
#include "libtiming/record/shared.hpp"
#include "libtiming/sources/cpu_time.hpp"

namespace timing::record {

class Tree;

struct alignas(64) Node {
  /// The root, which stands for "no region".
  explicit Node(const Tree& owner) : tree(&owner) {}
  /// `folded_into` is the node that a link leads to.
  Node(Node& caller, Name& timer, Index position, bool is_recursive, Node* folded_into);

  bool is(timing_id other) const { return id == other; }
  bool is(const NameKey& key) const {
    return length == key.text.size() && head == key.head && tail == key.tail &&
           (key.text.size() <= short_name_bytes ||
            std::memcmp(name->text.data(), key.text.data(), key.text.size()) == 0);
  }

  bool is_root() const { return parent == nullptr; }
  bool recursive() const { return target != nullptr; }

  void open(Ticks now) {
    start.poke(now);
    time.poke(time.peek() - now);
  }
  void close(Ticks now) { time.poke(time.peek() + now); }

  /// As if it had never been entered. It must not be open.
  void clear() {
    entered.set(false);
    careful = true;
    for (auto* sum : {&time, &calls, &recursion_depth_sum, &edge_time}) sum->set(0);
    for (auto* value : {&shortest, &longest, &size, &size_min, &size_max}) value->set(unknown);
    cpu.clear();
  }

  // The first cache line is all that an ordinary start and stop touch.
  Node* parent = nullptr;
  timing_id id = 0;
  std::uint16_t length = UINT16_MAX;
  bool careful = true;  ///< The next start needs more than the hot path does.
  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  /// The total, less the start time while the node is open. One word, so that another thread always
  /// reads a true state: negative means open.
  Shared<Ticks> time;
  Shared<Ticks> start;
  Shared<std::int64_t> calls;
  /// A call of `usual_from` plus less than `usual_range` ticks is no new extreme, and too short for
  /// a CPU reading. A range of 0 sends every stop to the careful path.
  std::uint32_t usual_from = 0;
  std::uint32_t usual_range = 0;

  Name* name = nullptr;
  const Tree* tree;
  Node* same_name = nullptr;
  Node* target = nullptr;  ///< If recursive, the node that takes the time; it may be this one.
  Index index = 0;
  std::uint32_t depth = 0;  ///< Not counting recursive entries.
  bool special = true;      ///< In a recursion, or pooled: always careful.
  Shared<bool> entered;
  Ticks carried = 0;  ///< The part of this call that was spent under a parent that has ended.
  Shared<Ticks> shortest{unknown};
  Shared<Ticks> longest{unknown};
  Shared<std::int64_t> recursion_depth_sum;
  Shared<Ticks> edge_time;  ///< If recursive, the time of its finished calls at every level.
  Shared<std::int64_t> size{unknown};
  Shared<std::int64_t> size_min{unknown};
  Shared<std::int64_t> size_max{unknown};
  CpuAccount cpu;
  char padding[64]{};
};

static_assert(sizeof(Node) % 128 == 64, "hot lines must spread over all cache sets");

inline Node::Node(Node& caller, Name& timer, Index position, bool is_recursive, Node* folded_into)
    : parent(&caller),
      id(timer.id),
      length(static_cast<std::uint16_t>(timer.text.size())),
      head(NameKey(timer.text).head),
      tail(NameKey(timer.text).tail),
      name(&timer),
      tree(caller.tree),
      target(is_recursive && folded_into == nullptr ? this : folded_into),
      index(position),
      depth(caller.depth + (is_recursive ? 0 : 1)),
      special(is_recursive || id == pooled_id || (caller.special && !caller.is_root())) {}

}  // namespace timing::record
