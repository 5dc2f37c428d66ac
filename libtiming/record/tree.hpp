// One thread's call tree. Only that thread changes it; any thread may read it (read_tree.hpp).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libtiming/record/child_table.hpp"
#include "libtiming/record/node.hpp"

namespace timing::record {

enum class Limit : std::uint8_t { name_length, names, paths, depth };
inline constexpr std::array limit_names{"name length", "names", "paths", "depth"};

/// What a start does if its name is already open.
enum class Reentry : std::uint8_t { recurse, ignore };

class alignas(64) Tree {
 public:
  /// An open recursive call.
  struct Frame {
    Shared<Node*> link;
    Shared<Ticks> start;
    Node* below = nullptr;  ///< The node that was current before it.
    Ticks carried = 0;
  };

  /// A tree that is `apart` is no part of the process's result.
  Tree(std::int32_t thread, bool apart);

  // The hot path.

  Node& current() const { return *current_; }
  Node* find(timing_id id) const { return by_id_.find(current_, id); }
  Node* find(const NameKey& key) const { return by_name_.find(current_, key); }

  /// Returns false, having done nothing, if the call needs start().
  template <class Clock>
  bool try_enter(Node& node) {
    if (node.careful) [[unlikely]]
      return false;
    const Ticks now = Clock::now();
    if (now >= cpu_.deadline()) [[unlikely]]
      return false;
    node.calls.poke(node.calls.peek() + 1);
    node.open(now);
    current_ = &node;
    return true;
  }

  /// Ends the current region. Returns false, having done nothing, if that needs leave_current().
  bool try_leave(Node& node, Ticks now) {
    const auto beyond = static_cast<std::uint64_t>(now - node.start.peek() - node.usual_from);
    if (beyond >= node.usual_range) [[unlikely]]
      return false;
    node.close(now);
    current_ = node.parent;
    return true;
  }

  // Every case. These throw only when memory runs out.

  /// Returns the id by which to stop the region, or 0 if the start was ignored. `known` may be
  /// null.
  timing_id start(std::string_view text, Name* known, Reentry reentry);
  /// Returns false if no region of that name is open.
  bool stop(std::string_view text);
  /// Leaves the current region, and returns the length of its call so far. Unless the call `ends`,
  /// it goes on under another parent.
  Ticks leave_current(Ticks now, bool ends) noexcept;
  /// Ends all open regions, because the thread ends.
  void abandon();
  /// Ends all open regions, and sets all that was recorded to nothing. The paths keep their memory.
  void clear();

  /// From any thread. The tree reads as empty, and its own thread clears it at its next start.
  void discard();

  /// Whether the hot path may be used: it knows nothing of calls beyond the depth limit.
  bool allows_hot_path() const { return unstacked_.empty(); }
  /// With recursive entries; the outermost region has depth 1.
  std::size_t depth() const { return current_->depth + open_frames_.peek(); }
  /// The open regions, innermost first.
  std::vector<const Node*> stack() const;

  // For readers.

  std::int32_t thread() const { return thread_; }
  bool apart() const { return apart_; }
  bool discarded() const { return discarded_.get(); }
  const AppendOnly<Node>& nodes() const { return nodes_; }
  const AppendOnly<Frame>& frames() const { return frames_; }
  std::size_t open_frames() const { return open_frames_.get(); }
  const CpuSampler& cpu() const { return cpu_; }
  std::int64_t excess(Limit limit) const { return excess_[static_cast<int>(limit)].get(); }
  /// What was innermost when the thread ended, if anything, and for how long.
  const Node* abandoned() const { return abandoned_.get(); }
  Ticks abandoned_after() const { return abandoned_after_.get(); }

 private:
  /// A region that outlives the one around it.
  struct Carried {
    Name* name;
    Ticks so_far;
    std::uint64_t pooled_hash;
  };

  Node* find_or_add(std::string_view text, Name* known);
  Node& add_child(Name& name);
  Node& append(Node& parent, Name& name, bool recursive, Node* folded_into);
  Node& pooled_child();
  void count_excess(Limit limit) { excess_[static_cast<int>(limit)].add(1); }

  void enter(Node& node);
  void resume(const Carried& region, Ticks now);
  void open(Node& node, Ticks now, Ticks carried);
  Ticks leave_plain(Node& node, Ticks now, bool ends) noexcept;
  Ticks leave_recursive(Ticks now, bool ends) noexcept;
  void read_cpu(Ticks now, bool may_share) noexcept;
  /// How many regions are open inside the innermost one of this name; -1 if there is none.
  std::ptrdiff_t regions_inside(const NameKey& key) const;
  template <class Visit>
  void walk_stack(Visit visit) const;

  Node* current_ = nullptr;
  ChildTable<timing_id> by_id_;
  CpuSampler cpu_;
  ChildTable<NameKey> by_name_;

  AppendOnly<Node> nodes_;
  AppendOnly<Frame> frames_;
  Shared<std::size_t> open_frames_;
  /// The real names of the open pooled regions, hashed, outermost first.
  std::vector<std::uint64_t> pooled_;
  /// Open calls beyond the depth limit, by the hash of their name.
  std::unordered_map<std::uint64_t, std::int64_t> unstacked_;
  std::vector<Carried> carried_;
  std::array<Shared<std::int64_t>, limit_names.size()> excess_;
  Shared<const Node*> abandoned_;
  Shared<Ticks> abandoned_after_;
  std::int32_t thread_;
  bool apart_;
  Shared<bool> discarded_;
};

}  // namespace timing::record
