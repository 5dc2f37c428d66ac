// Timings level 0. A call goes through the recorder as any other, so that counts, depths and edges
// are right, and then the time that it has added is taken back.
#include <array>
#include <atomic>

#include "adapters/dbcsr/preload/region.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/limits.hpp"
#include "libtiming/record/source.hpp"

namespace timing::dbcsr {
namespace {

using record::Node;
using record::Ticks;

constinit std::array<std::atomic<bool>, record::max_names + 2> has_untimed_calls{};

/// The other measures of such a timer cover calls that its time leaves out.
class Eraser : public record::Source {
 public:
  using Source::annotate;
  void annotate(const record::Tree& tree, Table<std::int64_t>& by_node) override {
    for (std::size_t index = 1; index < by_node.rows(); ++index) {
      if (!has_untimed_calls[tree.nodes()[index].id]) continue;
      for (const Metric metric :
           {Metric::cpu, Metric::cpu_estimated, Metric::shortest, Metric::longest}) {
        by_node.edit(index, metric) = unknown;
      }
    }
  }
};

void add_eraser_once() {
  [[maybe_unused]] static const bool added = (record::add_source(*new Eraser), true);
}

/// Without the part since the node was last opened.
Ticks finished_time(const Node& node) {
  const Ticks time = node.time.peek();
  return time < 0 ? time + node.start.peek() : time;
}

/// A stop adds time to the innermost region, and so does a start in a recursion.
template <class Step>
void without_time(const record::Tree& tree, Step step) {
  Node& node = tree.current();
  const Ticks before = finished_time(node);
  step();
  node.time.poke(node.time.peek() - (finished_time(node) - before));
}

}  // namespace

int start_untimed(std::string_view name) noexcept {
  // CP2K times its outermost region at every level.
  if (name == outermost_name) return record::start(name);
  timing_id id = 0;
  record::guarded([&] {
    const record::Tree* tree = record::this_tree();
    if (tree == nullptr) return;
    add_eraser_once();
    without_time(*tree, [&] { id = record::start(name); });
  });
  has_untimed_calls[id].store(true, std::memory_order_relaxed);
  return id + untimed_bit;
}

void stop_untimed(timing_id id) noexcept {
  const record::Tree* tree = record::this_tree_if_any();
  if (tree == nullptr || !tree->current().is(id)) {
    record::stop(id);
    return;
  }
  // The edge of a recursive call has a time of its own.
  Node* link =
      tree->current().recursive() ? tree->frames()[tree->open_frames() - 1].link.peek() : nullptr;
  const Ticks edge_time = link != nullptr ? link->edge_time.peek() : 0;
  without_time(*tree, [&] { record::stop(id); });
  if (link != nullptr) link->edge_time.poke(edge_time);
}

}  // namespace timing::dbcsr
