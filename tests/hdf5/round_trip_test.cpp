#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "libtiming/profile/shape_builder.hpp"
#include "libtiming/profile/step_bins.hpp"
#include "tests/hdf5/results.hpp"
#include "tests/support/profiles.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

using namespace std::string_literals;

/// Returns the size of the file.
std::uintmax_t check_round_trip(const Result& original) {
  const Scratch scratch;
  write_result(scratch / "a.h5", original);
  const auto read = hdf5::open(scratch / "a.h5");
  CHECK(read->profile() == original.profile());
  CHECK(all_ranks(*read) == stored_ranks(original));

  std::vector<Index> timers(original.profile().timers.size());
  std::iota(timers.begin(), timers.end(), 0);
  std::shuffle(timers.begin(), timers.end(), std::mt19937(1));
  timers.resize(std::min<std::size_t>(timers.size(), 40));
  for (const Metric metric : {Metric::total, Metric::gpu}) {
    CHECK(read->across_ranks(timers, metric) == original.across_ranks(timers, metric));
  }
  return std::filesystem::file_size(scratch / "a.h5");
}

/// Outermost regions named `prefix` and a number, with noisy times.
RankProfile flat_rank(std::int32_t rank, std::int32_t ranks, const std::string& prefix, int count) {
  RankProfile rows;
  ShapeBuilder builder(rows);
  for (int at = 0; at < count; ++at) {
    builder.path({no_index, builder.timer(prefix + std::to_string(at))});
  }
  rows.fit_tables();
  std::mt19937 random(rank);
  for (auto& cell : rows.timer_values.edit(Metric::total)) cell = static_cast<Index>(random());
  rows.place(rank, ranks);
  return rows;
}

TEST_CASE("random results come back exactly") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    check_round_trip(random_result(seed, static_cast<std::int32_t>(1 + seed % 7), 30));
  }
}

TEST_CASE("results that span several chunks in both directions come back exactly") {
  check_round_trip(random_result(1, 300, 150));
  check_round_trip(random_result(2, 3, 12'000));
}

TEST_CASE("an edge or path with its timer's values keeps them") {
  const MemoryResult result({make_rank(0, 2, {{"main", 9}, {"main/a", 2, 5}, {"main/a/b", 1}}),
                             make_rank(1, 2, {{"main", 8}, {"main/b", 3}, {"b", 4}})});
  check_round_trip(result);
}

TEST_CASE("a run without timers comes back") {
  check_round_trip(MemoryResult({make_rank(0, 2, {}), make_rank(1, 2, {})}));
}

TEST_CASE("missing and unfinished ranks stay so, and ranks are read in any order") {
  std::vector ranks{random_rank(5, 3, 1000, 40), random_rank(5, 700, 1000, 40),
                    random_rank(5, 999, 1000, 40)};
  ranks[1].info().finished = false;
  for (const FactInfo& fact : facts) ranks[1].info()[fact.fact] = 100 + index_of(fact.fact);
  const MemoryResult original(ranks);
  check_round_trip(original);

  const Scratch scratch;
  write_result(scratch / "a.h5", original);
  const auto read = hdf5::open(scratch / "a.h5");
  const auto expected = stored_ranks(original);
  CHECK(read->rank(999) == expected[2]);
  CHECK(read->rank(3) == expected[0]);
  CHECK(read->rank(700) == expected[1]);
  for (const std::int32_t absent : {-1, 0, 4, 998, 1000}) CHECK(!read->rank(absent));
}

TEST_CASE("every metric of every table comes back, up to the largest value") {
  RankProfile rank = make_rank(0, 1, {{"main", 2}, {"main/a", 1}});
  rank.steps = {{0, 70}, {no_index, max_step_bins - 1}};
  rank.fit_tables();
  std::int64_t value = std::numeric_limits<std::int64_t>::max();
  for (auto* table :
       {&rank.timer_values, &rank.edge_values, &rank.path_values, &rank.step_values}) {
    for (const MetricInfo& metric : metrics) table->edit(0, metric.metric) = value--;
  }
  check_round_trip(MemoryResult(std::vector{rank}));
}

TEST_CASE("an imported table keeps what it does not know") {
  Profile profile;
  profile.ranks = 64;
  profile.metadata[key::imported_from] = "dbcsr";
  ShapeBuilder(profile).timer("multiply");
  profile.fit_tables();
  profile.timer_values.edit(0, Metric::total) = {.max_rank = 63, .max = 1.5e9, .sum = 7.25e10};
  profile.timer_values.edit(0, Metric::calls) = {.max = 3};
  profile.timer_values.edit(Metric::cpu);
  check_round_trip(MemoryResult(profile));
}

TEST_CASE("names and metadata keep any bytes") {
  std::string bytes;
  for (int byte = 1; byte < 256; ++byte) bytes += static_cast<char>(byte);
  RankProfile rank = flat_rank(0, 1, "t", 4);
  rank.timers[0].name = bytes;
  rank.timers[1].name = "";
  rank.timers[2].name = " blanks  ";
  rank.timers[3].name = std::string(1024, '\xff');
  rank.metadata = {{"", "no key"},   {"a/b", ""},          {bytes, bytes},
                   {"nul", "a\0b"s}, {"padded", "a\0\0"s}, {"long", std::string(300'000, 'x')}};
  rank.problems.push_back({problem::unmatched_stop, bytes, "\n"});
  check_round_trip(MemoryResult(std::vector{rank}));
}

TEST_CASE("one long name among many adds little to the file") {
  RankProfile rank = flat_rank(0, 1, "region ", 20'000);
  const auto before = check_round_trip(MemoryResult(std::vector{rank}));
  rank.timers[777].name = std::string(1024, 'x');
  CHECK(check_round_trip(MemoryResult(std::vector{rank})) < before + 20 * rank.timers.size());
}

TEST_CASE("the file grows with the data when no two ranks share a timer") {
  const auto bytes = [](std::int32_t count) {
    std::vector<RankProfile> ranks;
    ranks.reserve(count);
    for (std::int32_t rank = 0; rank < count; ++rank) {
      ranks.push_back(flat_rank(rank, count, std::to_string(rank) + " ", 10));
    }
    return check_round_trip(MemoryResult(ranks));
  };
  CHECK(bytes(1024) < 5 * bytes(256));
}

TEST_CASE("writing what was read gives the same bytes") {
  const Scratch scratch;
  write_result(scratch / "a.h5", MemoryResult(stored_ranks(random_result(3, 5, 60))));
  write_result(scratch / "b.h5", *hdf5::open(scratch / "a.h5"));
  CHECK((scratch.read("a.h5") == scratch.read("b.h5")));
}

}  // namespace
}  // namespace timing::test
