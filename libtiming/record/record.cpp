#include "libtiming/record/record.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "libtiming/record/guard.hpp"
#include "libtiming/record/settings.hpp"

namespace timing::record {
namespace {

/// Runs `action` on the calling thread's tree. It gives `value` if there is none, or no memory.
template <class Value, class Action>
Value with_tree(Value value, Action action) noexcept {
  guarded([&] {
    if (Tree* tree = this_tree()) value = action(*tree);
    update_hot_tree();
  });
  return value;
}

void reject(const Tree& tree, const char* kind, std::string_view name) {
  const Node& inside = tree.current();
  note_problem(kind, name, inside.is_root() ? std::string_view() : inside.name->text);
  static const bool strict = flag_setting("TIMING_STRICT");
  if (!strict) return;
  say(fmt::format("{} {:?}, and TIMING_STRICT is set; {}", kind, name, describe_stack()));
  std::abort();
}

bool stop_named(Tree& tree, std::string_view name) {
  if (tree.stop(name)) return true;
  reject(tree, problem::unmatched_stop, name);
  return false;
}

}  // namespace

timing_id start_carefully(std::string_view name, Reentry reentry) noexcept {
  return with_tree(0, [&](Tree& tree) { return tree.start(before_nul(name), nullptr, reentry); });
}

void start_carefully(timing_id id) noexcept {
  with_tree(0, [&](Tree& tree) {
    if (Name* name = find_name(id)) return tree.start(name->text, name, Reentry::recurse);
    reject(tree, problem::unknown_id, std::to_string(id));
    return 0;
  });
}

bool stop_carefully(std::string_view name) noexcept {
  return with_tree(true, [&](Tree& tree) { return stop_named(tree, before_nul(name)); });
}

bool stop_carefully(timing_id id) noexcept {
  return with_tree(true, [&](Tree& tree) {
    if (const Name* name = find_name(id)) return stop_named(tree, name->text);
    reject(tree, problem::unknown_id, std::to_string(id));
    return false;
  });
}

bool finish_stop(Ticks now) noexcept {
  Tree& tree = *hot_tree;
  if (tree.current().is_root()) return stop_carefully(0);
  tree.leave_current(now, true);
  return true;
}

timing_id start_long_name(std::string_view name, Reentry reentry) noexcept {
  return detail::start(*hot_tree, name, reentry);
}

bool stop_long_name(std::string_view name) noexcept { return detail::stop(*hot_tree, name); }

std::string describe_stack() {
  constexpr std::size_t most_lines = 200;
  const Tree* tree = this_tree_if_any();
  const auto stack = tree != nullptr ? tree->stack() : std::vector<const Node*>();
  if (stack.empty()) return fmt::format("rank {} has no open region on this thread", place().rank);
  std::string text = fmt::format(
      "open regions on rank {}, thread {}, innermost first:", place().rank, tree->thread());
  for (std::size_t at = 0; at < stack.size(); ++at) {
    if (at < most_lines / 2 || stack.size() - at <= most_lines / 2) {
      text += fmt::format("\n{:>7} {:?}", stack.size() - at, stack[at]->name->text);
    } else if (at == most_lines / 2) {
      text += "\n    ...";
    }
  }
  return text;
}

}  // namespace timing::record
