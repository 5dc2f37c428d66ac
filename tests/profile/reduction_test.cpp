#include "libtiming/profile/reduction.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <memory>
#include <random>

#include "libtiming/profile/step_bins.hpp"
#include "tests/support/profiles.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("any order and grouping of ranks gives the same profile") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    const auto count = static_cast<std::int32_t>(1 + random() % 13);
    std::vector<RankProfile> ranks;
    std::vector<std::unique_ptr<Reduction>> groups;
    for (std::int32_t rank = 0; rank < count; ++rank) {
      ranks.push_back(random_rank(seed, rank, count, 30));
      groups.emplace_back(std::make_unique<Reduction>())->add(ranks.back());
    }
    while (groups.size() > 1) {
      std::shuffle(groups.begin(), groups.end(), random);
      groups.front()->add(groups.back()->partial());
      groups.pop_back();
    }
    REQUIRE(std::move(*groups.front()).finish() == reduce(ranks));
  }
}

TEST_CASE("absent is not zero, and ties go to the lowest rank") {
  const std::vector ranks{make_rank(3, 4, {}), make_rank(2, 4, {{"b", 1}}),
                          make_rank(1, 4, {{"a", 2}}), make_rank(0, 4, {{"a", 2}})};
  const Profile profile = reduce(ranks);
  REQUIRE(profile.timers[0].name == "a");
  const Summary total = profile.timer_values.at(0, Metric::total);
  CHECK(total == Summary{2, 0, 0, 2e9, 2e9, 4e9, 0});
  CHECK(total.mean() == 2e9);
  CHECK(total.mean_all(profile.ranks) == 1e9);
  CHECK(profile.complete());
}

TEST_CASE("ranks that were not added are missing") {
  const Profile profile = reduce(make_rank(1, 3, {{"a", 1}}));
  CHECK(profile.missing_ranks() == std::vector{0, 2});
  CHECK_FALSE(profile.complete());
}

TEST_CASE("paths come depth first, and are matched by their names") {
  const std::vector ranks{make_rank(0, 2, {{"m", 9}, {"m/x", 1}, {"m/y", 3}}),
                          make_rank(1, 2, {{"m", 9}, {"m/y", 4}, {"m/x", 2}, {"m/x/y", 1}})};
  const Profile profile = reduce(ranks);
  CHECK(profile.paths == std::vector<Path>{{no_index, 0}, {0, 1}, {1, 2}, {0, 2}});
  CHECK(profile.path_values.at(3, Metric::total) == Summary{2, 0, 1, 3e9, 4e9, 7e9, 5e8});
  CHECK(profile.timer_values.at(2, Metric::total).max == 5e9);
}

TEST_CASE("sums beyond 2^63 do not wrap, and a small spread of large values keeps its deviation") {
  Accumulator all;
  for (std::int32_t rank = 0; rank < 8; ++rank) {
    all.merge(Accumulator::of((std::int64_t{1} << 62U) + 6 * (rank % 2), rank));
  }
  CHECK(all.summary().sum == 0x1p65);
  CHECK(all.summary().stddev == 3);
}

TEST_CASE("every step lies in its bin") {
  for (std::uint64_t step = 0; step < std::uint64_t{1} << 61U; step += 1 + step / 97) {
    const Index bin = bin_of_step(step);
    REQUIRE(first_step_of_bin(bin) <= step);
    REQUIRE(step < first_step_of_bin(bin + 1));
    REQUIRE(bin < max_step_bins);
  }
  CHECK(bin_of_step(63) == 63);
  CHECK(bin_of_step(65) == 64);
}
