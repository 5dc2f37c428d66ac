// Runs with known answers, for the tests of the analyses and of the page.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "libtiming/profile/reduction.hpp"
#include "libtiming/profile/result.hpp"
#include "libtiming/profile/shape_builder.hpp"
#include "libtiming/profile/step_bins.hpp"
#include "tests/support/profiles.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {

using SharedResult = std::shared_ptr<const Result>;

inline SharedResult job(int ranks, const std::function<RankProfile(int)>& rank_of) {
  std::vector<RankProfile> all;
  all.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank) all.push_back(rank_of(rank));
  return std::make_shared<MemoryResult>(std::move(all));
}

/// Every rank has the same regions.
inline SharedResult even_job(int ranks, std::initializer_list<Region> regions) {
  return job(ranks, [&](int rank) { return make_rank(rank, ranks, regions); });
}

inline void save(const Scratch& scratch, std::string_view name, const SharedResult& result) {
  hdf5::write(scratch / name, result->profile(), result->rank_stream());
}

/// As if the timers named MPI_* came from timed MPI calls.
inline RankProfile with_mpi(RankProfile rank) {
  std::vector<std::int64_t> inside(rank.timers.size());
  std::int64_t all = 0;
  for (Index path = 0; path < rank.paths.size(); ++path) {
    Timer& timer = rank.timers[rank.paths[path].timer];
    if (!timer.name.starts_with("MPI_")) continue;
    timer.mpi_call = true;
    const std::int64_t time = rank.path_values.at(path, Metric::total);
    all += time;
    for (Index at = path; at != no_index; at = rank.paths[at].parent) {
      inside[rank.paths[at].timer] += time;
    }
  }
  for (Index timer = 0; timer < rank.timers.size(); ++timer) {
    auto& values = rank.timer_values;
    values.edit(timer, Metric::mpi) = inside[timer];
    values.edit(timer, Metric::useful) = values.at(timer, Metric::total) - inside[timer];
  }
  rank.info()[Fact::mpi] = all;
  rank.info()[Fact::useful] = rank.info()[Fact::elapsed] - all;
  return rank;
}

/// Records `steps` steps of a timer, or of the run if the name is empty.
inline void add_steps(RankProfile& rank, std::string_view name, int steps,
                      const std::function<double(int)>& seconds_of) {
  ShapeBuilder builder(rank);
  const Index timer = name.empty() ? no_index : builder.timer(name);
  for (int step = 0; step < steps; ++step) {
    const Index row = builder.step({timer, bin_of_step(step)});
    rank.fit_tables();
    auto& calls = rank.step_values.edit(row, Metric::calls);
    auto& total = rank.step_values.edit(row, Metric::total);
    calls = combine(Combine::sum, calls, 1);
    total = combine(Combine::sum, total, nanoseconds(seconds_of(step)));
  }
  rank.info()[Fact::steps] = steps;
}

/// Rank 2 of 4 works for 9 s and the others for 1 s; then all meet in `meeting`.
inline RankProfile one_slow_rank(int rank, std::string_view meeting) {
  const double work = rank == 2 ? 9 : 1;
  return make_rank(rank, 4, {{"main", 9}, {"main/work", work}, {meeting, 9 - work}});
}

inline SharedResult one_slow_rank_with_mpi() {
  return job(4, [](int rank) { return with_mpi(one_slow_rank(rank, "main/MPI_Barrier")); });
}

}  // namespace timing::test
