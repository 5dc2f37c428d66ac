// Small runs that the tests of the tables, the exports and the command line share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "libtiming/profile/reduction.hpp"
#include "libtiming/profile/result.hpp"
#include "libtiming/profile/shape_builder.hpp"
#include "tests/support/profiles.hpp"

namespace timing::test {

inline std::int64_t& cell(RankProfile& rank, std::string_view timer, Metric metric) {
  return rank.timer_values.edit(rank.find_timer(timer).value_or(no_index), metric);
}

/// Two ranks with recursion, a timer that one lacks, one with two callers, and a long name.
inline std::vector<RankProfile> mixed_ranks() {
  return {
      make_rank(0, 2,
                {{"Total_Simulation", 6.6875},
                 {"Total_Simulation/solve", 3.75, 2},
                 {"Total_Simulation/solve/halo", 0.25},
                 {"Total_Simulation/rec", 1.875},
                 {"Total_Simulation/rec/rec", 1.375},
                 {"Total_Simulation/rec/rec/rec", 1.125},
                 {"Total_Simulation/rec/rec/rec/halo", 1},
                 {"Total_Simulation/a_name_that_is_longer_than_thirty_two_characters", 0.0625}}),
      make_rank(1, 2,
                {{"Total_Simulation", 10.4375},
                 {"Total_Simulation/solve", 4.5},
                 {"Total_Simulation/solve/halo", 4},
                 {"Total_Simulation/only_rank1", 3},
                 {"Total_Simulation/rec", 1.875},
                 {"Total_Simulation/rec/rec", 1.375},
                 {"Total_Simulation/rec/rec/rec", 1.125},
                 {"Total_Simulation/rec/rec/rec/halo", 1},
                 {"Total_Simulation/a_name_that_is_longer_than_thirty_two_characters", 0.0625}})};
}

/// Rank 2 of 4 works 9 s and the others 1 s; then all wait for it.
inline std::vector<RankProfile> one_slow_rank() {
  std::vector<RankProfile> ranks;
  for (int rank = 0; rank < 4; ++rank) {
    const double work = rank == 2 ? 9 : 1;
    ranks.push_back(
        make_rank(rank, 4, {{"main", 9}, {"main/work", work}, {"main/wait", 9 - work}}));
  }
  return ranks;
}

/// One rank whose regions each take 1 s of their own, side by side or each inside the one before.
inline RankProfile rank_with(const std::vector<std::string>& names, bool nested = false) {
  RankProfile rank;
  ShapeBuilder builder(rank);
  Index parent = no_index;
  for (const std::string& name : names) {
    const Index path = builder.path({parent, builder.timer(name)});
    if (nested) parent = path;
  }
  rank.fit_tables();
  for (auto* table : {&rank.timer_values, &rank.path_values}) {
    for (std::size_t row = 0; row < names.size(); ++row) {
      table->edit(row, Metric::calls) = 1;
      table->edit(row, Metric::self) = nanoseconds(1);
      table->edit(row, Metric::total) = nanoseconds(nested ? double(names.size() - row) : 1);
    }
  }
  rank.place(0, 1);
  return rank;
}

inline std::vector<std::string> numbered_names(int how_many) {
  std::vector<std::string> names(how_many);
  for (int at = 0; at < how_many; ++at) names[at] = "t" + std::to_string(at);
  return names;
}

/// What a DBCSR table of several ranks knows: no minimum, no paths, and nothing of single ranks.
inline Profile statistics_only() {
  Profile profile = reduce(one_slow_rank());
  profile.metadata = {{key::imported_from, "dbcsr"}};
  profile.rank_info.clear();
  profile.paths.clear();
  profile.edges.clear();
  profile.path_values = profile.edge_values = {};
  const Table<Summary> full = std::exchange(profile.timer_values, {});
  profile.fit_tables();
  for (Index row = 0; row < profile.timers.size(); ++row) {
    for (const Metric metric : {Metric::calls, Metric::depth_sum, Metric::self, Metric::total}) {
      Summary& known = profile.timer_values.edit(row, metric);
      known.max = full.at(row, metric).max;
      if (info(metric).unit == "ns") known.sum = full.at(row, metric).sum;
    }
  }
  return profile;
}

}  // namespace timing::test
