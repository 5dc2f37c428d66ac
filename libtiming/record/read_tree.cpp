#include "libtiming/record/read_tree.hpp"

#include <algorithm>
#include <map>

#include "libtiming/profile/shape_builder.hpp"
#include "libtiming/record/source.hpp"

namespace timing::record {
namespace {

using Values = Table<std::int64_t>;

struct NodeReading {
  std::int64_t total_ns = 0;
  Ticks open_for = unknown;
  CpuTime cpu;
};

NodeReading read_node(const Node& node, const clock::Scale& scale) {
  // In this order, a call that ends meanwhile is estimated rather than counted twice.
  CpuAccount::Totals cpu = node.cpu.totals();
  const NodeTime time = read_time(node);
  NodeReading reading{scale.ns(time.total), unknown, {}};
  if (time.open) {
    const Ticks start = node.start.get();
    reading.open_for = std::clamp<Ticks>(clock::now() - start, 0, time.total);
    if (!node.recursive())
      cpu = node.cpu.with_open_call(cpu, start, reading.open_for, node.tree->cpu());
  }
  if (!node.recursive()) reading.cpu = cpu_time(cpu, time.total, scale);
  return reading;
}

/// A tree's values by node, in nanoseconds.
struct TreeReading {
  Values by_node;
  std::vector<bool> used;
  std::vector<std::int64_t> recursive_edge_ns;
  const Node* innermost = nullptr;
  std::int64_t open_ns = 0;
};

void read_calls(const Node& node, const NodeReading& reading, const clock::Scale& scale,
                Values& values) {
  const auto set = [&](Metric metric, std::int64_t value) {
    if (value != unknown) values.edit(node.index, metric) = value;
  };
  const auto in_ns = [&](Ticks ticks) { return ticks == unknown ? unknown : scale.ns(ticks); };
  const std::int64_t calls = node.calls.get();
  set(Metric::calls, calls);
  set(Metric::depth_sum, calls * node.depth + node.recursion_depth_sum.get());
  // An open call may yet be anything but shorter than it is now.
  const Ticks longest = std::max(node.longest.get(), reading.open_for);
  const Ticks shortest = node.shortest.get();
  set(Metric::shortest, in_ns(shortest == unknown ? reading.open_for : shortest));
  set(Metric::longest, in_ns(longest));
  set(Metric::cpu, reading.cpu.cpu_ns);
  set(Metric::cpu_estimated, reading.cpu.estimated_ns);
  set(Metric::size, node.size.get());
  set(Metric::size_min, node.size_min.get());
  set(Metric::size_max, node.size_max.get());
}

/// Children are read before their parents, so that a parent's time covers theirs.
TreeReading read_nodes(const Tree& tree, const clock::Scale& scale) {
  const std::size_t count = tree.nodes().size();
  TreeReading result;
  result.by_node.resize(count);
  result.used.resize(count);
  result.recursive_edge_ns.resize(count);
  std::vector<std::int64_t> children_ns(count);
  for (std::size_t index = count - 1; index > 0; --index) {
    const Node& node = tree.nodes()[index];
    if (!node.entered.get() && !result.used[index]) continue;
    result.used[index] = result.used[node.parent->index] = true;
    if (node.recursive()) result.used[node.target->index] = true;

    const NodeReading reading = read_node(node, scale);
    const std::int64_t total_ns = std::max(reading.total_ns, children_ns[index]);
    children_ns[node.parent->index] += total_ns;
    result.by_node.edit(index, Metric::total) = total_ns;
    result.by_node.edit(index, Metric::self) = total_ns - children_ns[index];
    read_calls(node, reading, scale, result.by_node);
    result.recursive_edge_ns[index] = scale.ns(node.edge_time.get());
    if (reading.open_for != unknown && result.innermost == nullptr) {
      result.innermost = &node;
      result.open_ns = scale.ns(reading.open_for);
    }
  }
  const Ticks now = clock::now();
  for (std::size_t level = tree.open_frames(); level-- > 0;) {
    const Tree::Frame& frame = tree.frames()[level];
    const Index link = frame.link.get()->index;
    const Ticks so_far = std::max<Ticks>(0, now - frame.start.get());
    if (link < count) result.recursive_edge_ns[link] += scale.ns(so_far);
  }
  const Node* abandoned = tree.abandoned();
  if (result.innermost == nullptr && abandoned != nullptr && abandoned->index < count) {
    result.innermost = abandoned;
    result.open_ns = scale.ns(tree.abandoned_after());
  }
  return result;
}

/// Where each node's values go.
struct NodeRows {
  std::vector<Index> timers;
  std::vector<Index> edges;
  std::vector<Index> paths;
};

NodeRows lay_out(const Tree& tree, const TreeReading& reading, Shape& shape) {
  const std::vector<bool>& used = reading.used;
  const std::vector<Index> none(used.size(), no_index);
  NodeRows rows{none, none, none};
  ShapeBuilder builder(shape);
  builder.reserve(used.size(), used.size(), 0);
  shape.paths.reserve(used.size());
  for (std::size_t index = 1; index < used.size(); ++index) {
    if (!used[index]) continue;
    const Node& node = tree.nodes()[index];
    const Index timer = rows.timers[index] = builder.timer(node.name->text);
    if (const std::string* file = node.name->file) shape.timers[timer].file = *file;
    shape.timers[timer].mpi_call = node.name->mpi_call;
    const Index parent = node.parent->index;
    if (node.recursive() && node.target != &node) {
      rows.paths[index] = rows.paths[node.target->index];
    } else {
      rows.paths[index] = static_cast<Index>(shape.paths.size());
      shape.paths.push_back({rows.paths[parent], timer});
    }
    // A node that links lead to has an edge only if its own parent called it.
    const bool only_target =
        node.target == &node && node.calls.get() == 0 && reading.recursive_edge_ns[index] == 0;
    if (parent != 0 && !only_target) rows.edges[index] = builder.edge({rows.timers[parent], timer});
  }
  return rows;
}

bool kept_for_paths(Metric metric) {
  switch (metric) {
    case Metric::cpu:
    case Metric::cpu_estimated:
    case Metric::shortest:
    case Metric::longest:
    case Metric::depth_sum:
    case Metric::size_min:
    case Metric::size_max:
      return false;
    default:
      return true;
  }
}

void add_up(const Tree& tree, const TreeReading& reading, const NodeRows& rows,
            RankProfile& profile) {
  for (const MetricInfo& metric : metrics) {
    const auto values = reading.by_node.column(metric.metric);
    const auto add = [&](Values& table, Index row, std::int64_t value) {
      std::int64_t& cell = table.edit(row, metric.metric);
      cell = combine(metric.over_paths, cell, value);
    };
    const bool for_paths = kept_for_paths(metric.metric);
    const bool for_edges = metric.metric == Metric::calls || metric.metric == Metric::total ||
                           metric.metric == Metric::energy;
    for (std::size_t index = 1; index < values.size(); ++index) {
      if (values[index] == unknown || !reading.used[index]) continue;
      const bool nested = metric.inclusive && tree.nodes()[index].recursive();
      if (!nested) add(profile.timer_values, rows.timers[index], values[index]);
      if (for_paths) add(profile.path_values, rows.paths[index], values[index]);
      if (!for_edges || rows.edges[index] == no_index) continue;
      const bool every_level = nested && metric.metric == Metric::total;
      add(profile.edge_values, rows.edges[index],
          every_level ? reading.recursive_edge_ns[index] : values[index]);
    }
  }
}

}  // namespace

NodeTime read_time(const Node& node) {
  for (;;) {
    const Ticks word = node.time.get();
    if (word >= 0) return {word, false};
    const Ticks now = clock::now();
    if (node.time.get() == word) return {std::max<Ticks>(0, word + now), true};
  }
}

RankProfile read_tree(const Tree& tree) {
  if (tree.discarded()) return {};
  const clock::Scale scale = clock::scale();
  TreeReading reading = read_nodes(tree, scale);
  for (Source* source : sources()) source->annotate(tree, reading.by_node);

  RankProfile profile;
  const NodeRows rows = lay_out(tree, reading, profile);
  profile.fit_tables();
  add_up(tree, reading, rows, profile);
  if (reading.innermost != nullptr && reading.used[reading.innermost->index]) {
    profile.open.push_back(
        {0, tree.thread(), rows.paths[reading.innermost->index], reading.open_ns});
  }
  for (std::size_t limit = 0; limit < limit_names.size(); ++limit) {
    const std::int64_t excess = tree.excess(static_cast<Limit>(limit));
    if (excess > 0) profile.problems.push_back({problem::limit, limit_names[limit], "", excess});
  }
  return profile;
}

std::optional<TimerReading> read_timer(const Name& name) {
  const clock::Scale scale = clock::scale();
  std::map<const Tree*, TimerReading> threads;
  for (const Node* node = name.nodes; node != nullptr; node = node->same_name) {
    if (!node->entered.get() || node->tree->apart() || node->tree->discarded()) continue;
    TimerReading& thread = threads[node->tree];
    thread.calls += node->calls.get();
    if (node->recursive()) continue;
    const NodeReading reading = read_node(*node, scale);
    thread.total_ns += reading.total_ns;
    thread.cpu_ns += reading.cpu.cpu_ns;
    thread.open = thread.open || reading.open_for != unknown;
  }
  if (threads.empty()) return std::nullopt;
  TimerReading rank;
  for (const auto& [tree, thread] : threads) {
    rank = {rank.calls + thread.calls, std::max(rank.total_ns, thread.total_ns),
            std::max(rank.cpu_ns, thread.cpu_ns), rank.open || thread.open};
  }
  return rank;
}

}  // namespace timing::record
