// format_1.h5 is what release 0.1.0 wrote. Every later release must read it: never write it again.
#include <doctest/doctest.h>

#include "tests/hdf5/results.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

TEST_CASE("a file of format 1 gives its exact values") {
  const auto read = hdf5::open(TIMING_SOURCE_DIR "/tests/hdf5/format_1.h5");
  const Profile& profile = read->profile();
  CHECK(profile == small_result().profile());
  CHECK(all_ranks(*read) == stored_ranks(small_result()));

  CHECK(profile.missing_ranks() == std::vector{2});
  REQUIRE(profile.find_timer("solve") == 1);
  CHECK(profile.timer_values.at(1, Metric::total) == Summary{2, 0, 1, 6e9, 8e9, 14e9, 1e9});
  CHECK(read->across_ranks(std::array<Index, 1>{1}, Metric::self) ==
        std::vector<std::int64_t>{4'000'000'001, 8'000'000'000, unknown});
}

}  // namespace
}  // namespace timing::test
