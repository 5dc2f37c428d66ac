// Start and stop. The C interface and the adapters inline these, so that each makes one call from
// the program to the clock and back. Anything unusual is a tail call into record.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libtiming/record/private_api.hpp"
#include "libtiming/record/threads.hpp"

namespace timing::record {

TIMING_PRIVATE timing_id start_carefully(std::string_view name, Reentry reentry) noexcept;
TIMING_PRIVATE void start_carefully(timing_id id) noexcept;
TIMING_PRIVATE bool stop_carefully(std::string_view name) noexcept;
TIMING_PRIVATE bool stop_carefully(timing_id id) noexcept;
TIMING_PRIVATE bool finish_stop(Ticks now) noexcept;
/// These keep memcmp, and so the saving of registers, out of the functions for short names.
TIMING_PRIVATE timing_id start_long_name(std::string_view name, Reentry reentry) noexcept;
TIMING_PRIVATE bool stop_long_name(std::string_view name) noexcept;

inline bool is_off() { return !TIMING_IS_ON_; }

namespace detail {

[[gnu::always_inline]] inline timing_id start(Tree& tree, std::string_view name, Reentry reentry) {
  Node* node = tree.find(NameKey(name));
  if (node != nullptr && tree.try_enter<clock::Counter>(*node)) [[likely]]
    return node->id;
  return start_carefully(name, reentry);
}

[[gnu::always_inline]] inline bool leave(Tree& tree, Node& node) {
  const Ticks now = clock::Counter::now();
  return tree.try_leave(node, now) || finish_stop(now);
}

[[gnu::always_inline]] inline bool stop(Tree& tree, std::string_view name) {
  Node& node = tree.current();
  if (node.is(NameKey(name))) [[likely]]
    return leave(tree, node);
  return stop_carefully(name);
}

}  // namespace detail

/// Returns an id by which the region can be stopped, or 0 if nothing was started.
[[gnu::always_inline]] inline timing_id start(std::string_view name,
                                              Reentry reentry = Reentry::recurse) noexcept {
  Tree* tree = hot_tree;
  if (tree == nullptr) [[unlikely]]
    return is_off() ? 0 : start_carefully(name, reentry);
  if (name.size() > short_name_bytes) [[unlikely]]
    return start_long_name(name, reentry);
  return detail::start(*tree, name, reentry);
}

[[gnu::always_inline]] inline void start(timing_id id) noexcept {
  if (Tree* tree = hot_tree) [[likely]] {
    Node* node = tree->find(id);
    if (node != nullptr && tree->try_enter<clock::Counter>(*node)) [[likely]]
      return;
  } else if (is_off()) {
    return;
  }
  start_carefully(id);
}

/// Returns false for a stop with no start, which is also counted as a problem.
[[gnu::always_inline]] inline bool stop(std::string_view name) noexcept {
  Tree* tree = hot_tree;
  if (tree == nullptr) [[unlikely]]
    return is_off() || stop_carefully(name);
  if (name.size() > short_name_bytes) [[unlikely]]
    return stop_long_name(name);
  return detail::stop(*tree, name);
}

[[gnu::always_inline]] inline bool stop(timing_id id) noexcept {
  if (Tree* tree = hot_tree) [[likely]] {
    Node& node = tree->current();
    if (node.is(id)) [[likely]]
      return detail::leave(*tree, node);
  } else if (is_off()) {
    return true;
  }
  return stop_carefully(id);
}

/// Adds the size of one call, such as the bytes of a message, to the innermost open region.
inline void add_size(std::int64_t size) noexcept {
  const Tree* tree = hot_tree != nullptr ? hot_tree : this_tree_if_any();
  if (tree == nullptr) return;
  Node& node = tree->current();
  node.size.poke(combine(Combine::sum, node.size.peek(), size));
  node.size_min.poke(combine(Combine::min, node.size_min.peek(), size));
  node.size_max.poke(combine(Combine::max, node.size_max.peek(), size));
}

/// The calling thread's open regions, innermost first, one a line under a heading.
TIMING_PRIVATE std::string describe_stack();

}  // namespace timing::record
