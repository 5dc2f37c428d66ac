// What several sources need.
#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libtiming/record/guard.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

/// A forked child has none of its parent's threads, devices or file locks, and may have inherited a
/// locked mutex. Sources that depend on these do nothing there.
bool in_forked_child();

/// Asks again until `done` says yes, and returns false if it has not after `seconds`.
bool poll_for(double seconds, const std::function<bool()>& done);

/// The items of a setting that has commas between them.
std::vector<std::string> list_setting(const char* variable);
/// A whole number of 0 or more, or `otherwise`.
std::int64_t count_setting(const char* variable, std::int64_t otherwise);

/// Ranks as a setting gives them: "all", or such as "0,4-7".
class RankSet {
 public:
  RankSet(const char* variable, std::string_view otherwise);
  bool has_this_rank() const;
  /// How many of the job's ranks are in the set.
  std::int64_t size() const;

 private:
  struct Range {
    std::int32_t first;
    std::int32_t last;
  };
  bool parse(std::string_view text);

  std::vector<Range> ranges_;
};

/// A vendor's library, which stays loaded.
class Library {
 public:
  /// The first of these that loads.
  explicit Library(std::initializer_list<const char*> files);

  template <class Function>
  bool find(Function*& function, const char* symbol) const {
    function = handle_ == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(handle_, symbol));
    return function != nullptr;
  }

 private:
  void* handle_ = nullptr;
};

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
