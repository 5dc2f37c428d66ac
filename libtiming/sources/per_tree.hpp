// What a source keeps for each tree, node, timer and open call.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "libtiming/record/run.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

/// A source's state for each tree. There is one of these for each State, and it is never destroyed.
template <class State>
class PerTree {
 public:
  /// Made on first use. It takes no lock while a thread asks for the same tree.
  State& of(const Tree& tree) {
    static thread_local Entry latest;
    if (latest.tree != &tree) {
      const auto lock = lock_run();
      latest = {&tree, &states_[&tree]};
    }
    return *latest.state;
  }

  /// Null if the tree has none.
  State* find(const Tree& tree) {
    const auto lock = lock_run();
    const auto found = states_.find(&tree);
    return found == states_.end() ? nullptr : &found->second;
  }

  struct Entry {
    const Tree* tree = nullptr;
    State* state = nullptr;
  };
  std::vector<Entry> all() {
    const auto lock = lock_run();
    std::vector<Entry> entries;
    entries.reserve(states_.size());
    for (auto& [tree, state] : states_) entries.push_back({tree, &state});
    return entries;
  }

 private:
  std::unordered_map<const Tree*, State> states_;
};

/// A sum for each node of a tree. One thread at a time adds, and any may read.
class NodeSums {
 public:
  void add(Index node, std::int64_t amount);
  void clear();
  /// Unknown if nothing was added.
  std::int64_t at(std::size_t node) const {
    return node < sums_.size() ? sums_[node].get() : unknown;
  }
  void copy_to(Table<std::int64_t>& by_node, Metric metric) const;

 private:
  AppendOnly<Shared<std::int64_t>> sums_;
};

/// Removes a listener's record of the call that has stopped, from its list of open calls, outermost
/// first. Nothing if the call began before the listener did.
template <class Call>
std::optional<Call> take_stopped(std::vector<Call>& open, std::size_t overlapped) {
  if (overlapped >= open.size()) return std::nullopt;
  const auto stopped = open.end() - 1 - static_cast<std::ptrdiff_t>(overlapped);
  const Call call = *stopped;
  open.erase(stopped);
  return call;
}

/// The element for a timer, in a list that grows as needed.
template <class Value>
Value& for_timer(std::vector<Value>& values, timing_id id) {
  const auto at = static_cast<std::size_t>(id);
  values.resize(std::max(values.size(), at + 1));
  return values[at];
}

}  // namespace timing::record
