#pragma once

#include <cstdint>
#include <optional>

#include "libtiming/profile/profile.hpp"
#include "libtiming/profile/shape_builder.hpp"

namespace timing {

/// Makes one rank of its threads' profiles: counts add up, and a time is the slowest thread's.
class ThreadCombiner {
 public:
  ThreadCombiner() = default;
  ThreadCombiner(const ThreadCombiner&) = delete;
  ThreadCombiner& operator=(const ThreadCombiner&) = delete;

  /// Takes the thread's timers, edges, paths, open regions and problems.
  void add(std::int32_t thread, RankProfile profile);
  RankProfile finish() &&;

 private:
  void merge(std::int32_t thread, RankProfile profile);

  RankProfile rank_;
  ShapeBuilder builder_{rank_};
  /// Held back, because a rank's only thread needs no merge.
  std::optional<RankProfile> first_;
  std::int32_t first_thread_ = 0;
  std::int64_t threads_ = 0;
};

}  // namespace timing
