#include "writers/text/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libtiming/profile/reduction.hpp"
#include "writers/analysis/run.hpp"
#include "writers/text/numbers.hpp"

namespace timing::text {
namespace {

/// Throws Error, naming the ranks that the result does hold.
RankProfile rows_of_rank(const Result& result, std::int32_t rank) {
  const Profile& run = result.profile();
  if (rank >= 0 && rank < run.ranks) {
    if (auto rows = result.rank(rank)) return std::move(*rows);
  }
  std::vector<std::int32_t> held;
  held.reserve(run.rank_info.size());
  for (const RankInfo& info : run.rank_info) held.push_back(info.rank);
  if (held.empty() || run.find_rank(rank) != nullptr) {
    throw Error(fmt::format("no rows for rank {}: the input has only statistics over ranks", rank));
  }
  throw Error(fmt::format("no rows for rank {}: the input has rank{} {}", rank,
                          held.size() == 1 ? "" : "s", rank_ranges(held, 8)));
}

}  // namespace

View::View(const Result& result, Options options) : result_(result), options_(std::move(options)) {
  if (!options_.rank) return;
  one_rank_ = reduce(rank_rows_.emplace(rows_of_rank(result, *options_.rank)));
}

std::int32_t View::ranks() const { return analysis::ranks_covered(profile()); }

bool View::knows_ranks() const { return analysis::knows_rank_count(run()); }

std::string View::scope() const {
  if (!knows_ranks() && analysis::has_rank_zero_only(run())) return "rank 0";
  if (!knows_ranks()) return "an unknown number of ranks";
  if (ranks() == run().ranks) return counted(ranks(), "rank");
  if (profile().rank_info.size() == 1) {
    return fmt::format("rank {} of {}", profile().rank_info.front().rank, count(run().ranks));
  }
  return fmt::format("{} of {} ranks", count(ranks()), count(run().ranks));
}

std::string_view View::metadata(std::string_view key) const {
  return analysis::metadata_of(run(), key);
}

int View::threads() const { return analysis::threads_of(profile()); }

Metric View::inclusive_time() const {
  return metadata(key::clock) == "cpu" ? Metric::cpu : Metric::total;
}

double View::all_time() const {
  const Metric inclusive = inclusive_time();
  double selves = 0;
  double longest = 0;
  for (Index row = 0; row < profile().timers.size(); ++row) {
    selves += std::fmax(timer(row, Metric::self).sum, 0);
    longest = std::fmax(longest, timer(row, inclusive).sum);
  }
  // QE's logs have no self times, and CP2K's leave out the small ones.
  return selves > 0 && analysis::log_kind(run()) == "drhook" ? selves : std::fmax(selves, longest);
}

double View::sum(const Summary& summary) const {
  return knows_ranks() || !profile().rank_info.empty() ? summary.sum : not_known;
}

double View::mean_all(const Summary& summary) const {
  return analysis::mean_over_run(profile(), summary);
}

double View::value(const Summary& summary, Stat stat) const {
  if (stat == Stat::mean) return summary.ranks > 0 ? summary.mean() : mean_all(summary);
  return stat == Stat::min ? summary.min : summary.max;
}

bool measured(const Table<Summary>& table, Metric metric) {
  const auto cells = table.column(metric);
  return std::any_of(cells.begin(), cells.end(), [](const Summary& cell) { return cell.known(); });
}

std::int64_t sum_of(std::span<const std::int64_t> cells) {
  std::int64_t sum = unknown;
  for (const std::int64_t cell : cells) sum = combine(Combine::sum, sum, cell);
  return sum;
}

void require_self_times(const View& view, std::string_view format) {
  if (view.profile().timers.empty() || measured(view.profile().timer_values, Metric::self)) return;
  throw Error(fmt::format("the {} format needs self times, and the input has none", format));
}

}  // namespace timing::text
