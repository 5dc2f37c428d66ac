#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtiming/profile/result.hpp"
#include "writers/text/tables.hpp"

namespace timing::text {

/// Takes the output of an export, a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// What a table or an export shows of a result: all ranks, or the one that the options name.
class View {
 public:
  /// The result must outlive the view. Throws Error if it lacks the rank.
  View(const Result& result, Options options);

  const Result& result() const { return result_; }
  const Options& options() const { return options_; }
  /// The whole run, whichever rank is shown.
  const Profile& run() const { return result_.profile(); }
  /// The statistics to show.
  const Profile& profile() const { return one_rank_ ? *one_rank_ : run(); }
  /// Null unless the options name a rank.
  const RankProfile* rank_rows() const { return rank_rows_ ? &*rank_rows_ : nullptr; }

  const Summary& timer(Index row, Metric metric) const {
    return profile().timer_values.at(row, metric);
  }
  const std::string& name(Index timer) const { return profile().timers[timer].name; }

  /// How many ranks the statistics cover.
  std::int32_t ranks() const;
  /// False for a log that does not say how many ranks ran.
  bool knows_ranks() const;
  /// Such as "4 ranks", "3 of 4 ranks" or "rank 2 of 4".
  std::string scope() const;
  /// Empty if the run lacks the key.
  std::string_view metadata(std::string_view key) const;
  /// The most that a rank had, and at least 1.
  int threads() const;

  /// Metric::total, or Metric::cpu for a Dr.Hook profile that has CPU times only.
  Metric inclusive_time() const;
  /// What shares are parts of: the time in regions, summed over ranks.
  double all_time() const;
  /// Over the covered ranks. A table that does not say how many ranks ran gives no sum.
  double sum(const Summary& summary) const;
  /// Over the covered ranks, with absent ones as zero.
  double mean_all(const Summary& summary) const;
  /// The mean is over the ranks that have the value, or over all if a log does not say which.
  double value(const Summary& summary, Stat stat) const;

 private:
  const Result& result_;
  Options options_;
  std::optional<RankProfile> rank_rows_;
  std::optional<Profile> one_rank_;
};

/// Whether any row knows the metric.
bool measured(const Table<Summary>& table, Metric metric);

/// Of the cells that are known; unknown if none is.
std::int64_t sum_of(std::span<const std::int64_t> cells);

/// For a format whose only value is self time. Throws Error if the source has none.
void require_self_times(const View& view, std::string_view format);

}  // namespace timing::text
