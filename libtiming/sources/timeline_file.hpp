// A job's timeline in Chrome's trace event format. Each rank adds its calls in turn, under a file
// lock, and leaves a complete JSON document.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "libtiming/record/run.hpp"

namespace timing::record {

struct TimelineCall {
  std::string_view name;
  std::int32_t thread;
  std::int64_t start_ns;  ///< Since 1970 UTC.
  std::int64_t end_ns;
  bool nested;  ///< False if it ended before a region inside it.
};

struct RankTimeline {
  Place place;
  std::vector<TimelineCall> calls;
  std::int64_t all_calls = 0;  ///< With those that were not kept.
};

/// Replaces the timeline of any other job. Throws Error.
void add_to_timeline(const std::filesystem::path& path, std::string_view job,
                     const RankTimeline& rank);

}  // namespace timing::record
