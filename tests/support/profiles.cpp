#include "tests/support/profiles.hpp"

#include <algorithm>
#include <random>
#include <string>

#include "libtiming/profile/shape_builder.hpp"

namespace timing::test {
namespace {

void add(Table<std::int64_t>& table, Index row, Metric metric, std::int64_t value) {
  auto& cell = table.edit(row, metric);
  cell = combine(info(metric).over_paths, cell, value);
}

void fill(Table<std::int64_t>& table, std::initializer_list<Metric> columns,
          std::mt19937_64& random) {
  for (const Metric metric : columns) {
    for (auto& cell : table.edit(metric)) {
      const bool always_known = metric == Metric::calls || metric == Metric::total;
      const std::uint64_t range = random() % 2 == 0 ? 3 : 1ULL << 46U;  // Small ones make ties.
      cell = !always_known && random() % 8 == 0 ? unknown
                                                : static_cast<std::int64_t>(random() % range);
    }
  }
}

}  // namespace

RankProfile make_rank(std::int32_t rank, std::int32_t ranks,
                      std::initializer_list<Region> regions) {
  RankProfile profile;
  ShapeBuilder builder(profile);
  std::int64_t elapsed = 0;
  for (const Region& region : regions) {
    Index path = no_index;
    std::vector<Index> timers;
    for (std::size_t from = 0; from <= region.path.size();) {
      const std::size_t to = std::min(region.path.find('/', from), region.path.size());
      timers.push_back(builder.timer(region.path.substr(from, to - from)));
      path = builder.path({path, timers.back()});
      from = to + 1;
    }
    const Index parent = profile.paths[path].parent;
    const Index timer = timers.back();
    const Index edge = parent == no_index ? 0 : builder.edge({profile.paths[parent].timer, timer});
    profile.fit_tables();

    const std::int64_t total = nanoseconds(region.total_seconds);
    add(profile.path_values, path, Metric::calls, region.calls);
    add(profile.path_values, path, Metric::total, total);
    add(profile.path_values, path, Metric::self, total);
    auto& flat = profile.timer_values;
    add(flat, timer, Metric::calls, region.calls);
    add(flat, timer, Metric::self, total);
    add(flat, timer, Metric::depth_sum, region.calls * std::ssize(timers));
    add(flat, timer, Metric::shortest, total / std::max<std::int64_t>(region.calls, 1));
    add(flat, timer, Metric::longest, total / std::max<std::int64_t>(region.calls, 1));
    if (std::count(timers.begin(), timers.end(), timer) == 1) {
      add(flat, timer, Metric::total, total);
      add(flat, timer, Metric::cpu, total);
      add(flat, timer, Metric::cpu_estimated, 0);
    }
    if (parent == no_index) {
      elapsed += total;
      continue;
    }
    add(profile.edge_values, edge, Metric::calls, region.calls);
    add(profile.edge_values, edge, Metric::total, total);
    profile.path_values.edit(parent, Metric::self) -= total;
    flat.edit(profile.paths[parent].timer, Metric::self) -= total;
  }
  profile.metadata = {{key::program, "demo"}, {key::start_time, "2027-01-31T09:30:00Z"}};
  profile.info().host = "node" + std::to_string(rank / 2);
  profile.info()[Fact::elapsed] = elapsed;
  profile.info()[Fact::threads] = 1;
  profile.place(rank, ranks);
  return profile;
}

RankProfile random_rank(std::uint64_t seed, std::int32_t rank, std::int32_t ranks, int paths) {
  std::mt19937_64 random(seed * 1'000'003 + static_cast<std::uint64_t>(rank));
  RankProfile profile;
  ShapeBuilder builder(profile);
  for (auto left = random() % (paths + 1); left > 0; --left) {
    const Index timer = builder.timer("timer " + std::to_string(random() % (paths / 2 + 1)));
    const auto parent = static_cast<Index>(random() % (profile.paths.size() + 1)) - 1;
    builder.path({parent, timer});
    if (parent != no_index) builder.edge({profile.paths[parent].timer, timer});
    if (random() % 4 == 0) builder.step({timer - 1, static_cast<Index>(random() % 4)});
    if (random() % 8 == 0) profile.timers[timer].file = std::to_string(random() % 3) + ".f90";
    if (random() % 16 == 0) profile.timers[timer].mpi_call = true;
  }
  profile.fit_tables();
  fill(profile.timer_values, {Metric::calls, Metric::total, Metric::self, Metric::cpu}, random);
  if (random() % 2 == 0) fill(profile.timer_values, {Metric::gpu, Metric::size}, random);
  fill(profile.edge_values, {Metric::calls, Metric::total}, random);
  fill(profile.path_values, {Metric::calls, Metric::total, Metric::self}, random);
  fill(profile.step_values, {Metric::calls, Metric::total}, random);

  const auto threads = static_cast<std::int32_t>(1 + random() % 3);
  for (std::int32_t thread = 0; threads > 1 && thread < threads; ++thread) {
    ThreadRows& rows = profile.threads.emplace_back();
    rows.thread = thread;
    for (Index timer = thread; timer < profile.timers.size(); timer += 1 + thread) {
      rows.timers.push_back(timer);
    }
    rows.values.resize(rows.timers.size());
    fill(rows.values, {Metric::calls, Metric::total, Metric::self}, random);
  }
  if (!profile.paths.empty() && random() % 2 == 0) {
    profile.open.push_back({rank, 0, static_cast<Index>(random() % profile.paths.size()), 1234});
  }
  if (random() % 2 == 0) {
    profile.problems.push_back({problem::unmatched_stop, std::to_string(random() % 3), "a", 7});
  }
  profile.metadata[std::to_string(random() % 4)] = std::to_string(random());
  profile.info().host = "node" + std::to_string(rank / 2);
  profile.info()[Fact::elapsed] = static_cast<std::int64_t>(random() >> 20U);
  profile.info()[Fact::threads] = threads;
  profile.place(rank, ranks);
  return profile;
}

}  // namespace timing::test
