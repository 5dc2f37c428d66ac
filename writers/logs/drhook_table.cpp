#include "writers/logs/drhook_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "libtiming/profile/shape_builder.hpp"
#include "writers/logs/fields.hpp"

namespace timing::logs {
namespace {

struct Value {
  Metric metric;
  std::int64_t amount;
};

/// Adds up the rows of one thread that stand for the same timer, edge or path.
class ThreadSums {
 public:
  void add(Index item, std::initializer_list<Value> values) {
    const auto [entry, is_new] = row_of_.try_emplace(item, static_cast<Index>(sums_.timers.size()));
    if (is_new) {
      sums_.timers.push_back(item);
      sums_.values.resize(sums_.timers.size());
    }
    for (const auto& [metric, amount] : values) {
      if (amount == unknown) continue;
      std::int64_t& sum = sums_.values.edit(entry->second, metric);
      sum = combine(info(metric).over_paths, sum, amount);
    }
  }

  void merge_into(Table<std::int64_t>& rank) const {
    for (const MetricInfo& metric : metrics) {
      const auto column = sums_.values.column(metric.metric);
      for (Index row = 0; row < column.size(); ++row) {
        std::int64_t& cell = rank.edit(sums_.timers[row], metric.metric);
        cell = combine(metric.over_threads, cell, column[row]);
      }
    }
  }

  const ThreadRows& rows() const { return sums_; }

 private:
  ThreadRows sums_;
  std::map<Index, Index> row_of_;
};

struct Thread {
  ThreadSums timers;
  ThreadSums edges;
  ThreadSums paths;
};

void check_sums(const DrhookTable& table, const std::string& path) {
  for (const auto field :
       {&DrhookRow::calls, &DrhookRow::self_ns, &DrhookRow::total_ns, &DrhookRow::size}) {
    std::int64_t sum = 0;
    for (const DrhookRow& row : table.rows) {
      sum += std::max<std::int64_t>(row.*field, 0);
      if (sum > 8 * number_limit)
        throw Error(fmt::format("{} has values too large to add up", path));
    }
  }
}

void add_thread_rows(RankProfile& rank, const std::map<std::int32_t, Thread>& threads) {
  for (const auto& [number, thread] : threads) {
    ThreadRows& rows = rank.threads.emplace_back(thread.timers.rows());
    rows.thread = number;
    for (Index row = 0; row < rows.timers.size(); ++row) {
      const auto add = [&](Metric metric, std::int64_t amount) {
        std::int64_t& cell = rank.timer_values.edit(rows.timers[row], metric);
        cell = combine(Combine::sum, cell, amount);
      };
      add(Metric::threads, 1);
      add(Metric::thread_sum, rows.values.at(row, Metric::total));
    }
  }
}

}  // namespace

RankProfile to_rank(const DrhookTable& table, const std::string& path) {
  check_sums(table, path);
  const Metric total = table.cpu_clock ? Metric::cpu : Metric::total;
  const Metric self = table.cpu_clock ? Metric::cpu_self : Metric::self;
  const bool has_paths = std::any_of(table.rows.begin(), table.rows.end(),
                                     [](const DrhookRow& row) { return !row.callers.empty(); });
  RankProfile rank;
  ShapeBuilder builder(rank);
  for (const DrhookRow& row : table.rows) {
    std::string& file = rank.timers[builder.timer(row.name)].file;
    if (file.empty()) file = row.file;
  }

  std::map<std::int32_t, Thread> threads;
  for (const DrhookRow& row : table.rows) {
    Thread& thread = threads[row.thread];
    const Index timer = builder.timer(row.name);
    const bool recursive = std::count(row.callers.begin(), row.callers.end(), row.name) > 0;
    thread.timers.add(timer, {{Metric::calls, row.calls},
                              {self, row.self_ns},
                              {total, recursive ? unknown : row.total_ns},
                              {Metric::size, row.size},
                              {Metric::size_min, row.size_min},
                              {Metric::size_max, row.size_max}});
    if (!has_paths) continue;
    Index parent = no_index;
    for (auto caller = row.callers.rbegin(); caller != row.callers.rend(); ++caller) {
      parent = builder.path({parent, builder.timer(*caller)});
    }
    thread.paths.add(builder.path({parent, timer}),
                     {{Metric::calls, row.calls}, {self, row.self_ns}, {total, row.total_ns}});
    if (parent == no_index) continue;
    thread.edges.add(builder.edge({rank.paths[parent].timer, timer}),
                     {{Metric::calls, row.calls}, {total, row.total_ns}});
  }

  rank.fit_tables();
  for (const auto& [number, thread] : threads) {
    thread.timers.merge_into(rank.timer_values);
    thread.edges.merge_into(rank.edge_values);
    thread.paths.merge_into(rank.path_values);
  }
  if (threads.size() > 1) add_thread_rows(rank, threads);
  // A caller without a row was open at the end, or its path was cut at the greatest depth that
  // Dr.Hook keeps. The edges hold either way, but the tree does not.
  const auto calls = rank.path_values.column(Metric::calls);
  if (std::find(calls.begin(), calls.end(), unknown) != calls.end()) {
    rank.paths.clear();
    rank.path_values = {};
  }

  rank.metadata = table.banner.metadata("drhook");
  if (table.cpu_clock) rank.metadata[key::clock] = "cpu";
  rank.info()[Fact::threads] = std::ssize(threads);
  rank.info()[Fact::overhead] = table.overhead_ns;
  rank.info()[Fact::peak_memory] = table.peak_memory;
  rank.place(static_cast<std::int32_t>(table.process - 1),
             static_cast<std::int32_t>(table.banner.ranks));
  return rank;
}

}  // namespace timing::logs
