// Profiles for the tests of readers and writers, made without the recorder.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "libtiming/profile/profile.hpp"

namespace timing::test {

constexpr std::int64_t nanoseconds(double seconds) {
  return static_cast<std::int64_t>(seconds * 1e9L + 0.5L);  // NOLINT(bugprone-incorrect-roundings)
}

/// A call path such as "main/solve/halo". Its parent must come earlier.
struct Region {
  std::string_view path;
  double total_seconds = 0;
  std::int64_t calls = 1;
};

/// A rank on host "node<rank / 2>" with these paths, and the timers and edges that follow from
/// them. CPU time equals wall time.
RankProfile make_rank(std::int32_t rank, std::int32_t ranks, std::initializer_list<Region> regions);

/// A rank with a seeded random part of `paths` paths, and every feature of the data model.
RankProfile random_rank(std::uint64_t seed, std::int32_t rank, std::int32_t ranks, int paths);

}  // namespace timing::test
