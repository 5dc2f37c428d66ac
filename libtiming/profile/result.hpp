// A whole run, as the commands read it: a result file, the parts of an unfinished job, or a log.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "libtiming/profile/profile.hpp"

namespace timing {

/// Bad usage or unreadable input. The message is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Gives each rank's own rows in ascending order of rank, one rank a call, and then nothing.
using RankStream = std::function<std::optional<RankProfile>()>;

/// The statistics are in memory. Per-rank rows are read on demand, and may throw Error.
class Result {
 public:
  virtual ~Result() = default;

  virtual const Profile& profile() const = 0;

  /// That rank's own timers, edges, paths and threads, with its entry of `rank_info`, its open
  /// regions and the run's metadata. Nothing if the source does not hold that rank's rows.
  virtual std::optional<RankProfile> rank(std::int32_t rank) const = 0;

  /// A metric of some of profile()'s timers on every rank: the value of `timers[i]` on rank r is at
  /// `i * profile().ranks + r`, and is `unknown` where there is none.
  virtual std::vector<std::int64_t> across_ranks(std::span<const Index> timers,
                                                 Metric metric) const;

  /// Valid while this Result is.
  virtual RankStream rank_stream() const;

  /// What the user should be told about the reading, such as "took the last of 3 tables".
  std::vector<std::string> notes;
};

class MemoryResult : public Result {
 public:
  explicit MemoryResult(std::vector<RankProfile> ranks);
  /// For a source with statistics only.
  explicit MemoryResult(Profile profile) : profile_(std::move(profile)) {}

  const Profile& profile() const override { return profile_; }
  std::optional<RankProfile> rank(std::int32_t rank) const override;

 private:
  Profile profile_;
  std::map<std::int32_t, RankProfile> ranks_;
};

}  // namespace timing
