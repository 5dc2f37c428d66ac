// What the tests of the result file share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::test {

/// Ranks 0 and 1 of 3, with something in every table. format_1.h5 holds it, so it must not change.
MemoryResult small_result();

MemoryResult random_result(std::uint64_t seed, std::int32_t ranks, int paths);

void write_result(const std::filesystem::path& path, const Result& result);

std::vector<RankProfile> all_ranks(const Result& result);

/// What a result file keeps of each rank: no steps or problems, and the run's metadata and source
/// files. A metric that the rank knows for no row is absent.
std::vector<RankProfile> stored_ranks(const Result& result);

/// The message with which reading all of the file fails, or "" if it does not.
std::string refusal(const std::filesystem::path& path);

}  // namespace timing::test
