#include "libtiming/profile/profile.hpp"

#include <algorithm>

namespace timing {

void RankProfile::place(std::int32_t rank, std::int32_t of_ranks) {
  ranks = of_ranks;
  info().rank = rank;
  Index position = 0;
  for (Timer& timer : timers) timer.first = timer.last = {rank, position++};
  for (OpenRegion& region : open) region.rank = rank;
  for (Problem& problem : problems) problem.first_rank = rank;
}

std::vector<std::int32_t> Profile::missing_ranks() const {
  std::vector<std::int32_t> missing;
  const auto log = metadata.find(key::imported_from);
  if (log != metadata.end() && (log->second == "qe" || rank_info.empty())) return missing;
  auto present = rank_info.begin();
  for (std::int32_t rank = 0; rank < ranks; ++rank) {
    if (present != rank_info.end() && present->rank == rank) {
      ++present;
    } else {
      missing.push_back(rank);
    }
  }
  return missing;
}

bool Profile::complete() const {
  return missing_ranks().empty() && std::all_of(rank_info.begin(), rank_info.end(),
                                                [](const RankInfo& rank) { return rank.finished; });
}

const RankInfo* Profile::find_rank(std::int32_t rank) const {
  const auto found = std::partition_point(rank_info.begin(), rank_info.end(),
                                          [&](const RankInfo& info) { return info.rank < rank; });
  return found != rank_info.end() && found->rank == rank ? &*found : nullptr;
}

Summary Profile::summarize(Fact fact) const {
  Accumulator all;
  for (const RankInfo& rank : rank_info) all.merge(Accumulator::of(rank[fact], rank.rank));
  return all.summary();
}

bool Profile::cpu_is_estimated(Index timer) const {
  return timer_values.at(timer, Metric::cpu_estimated).sum >
         0.02 * timer_values.at(timer, Metric::total).sum;
}

}  // namespace timing
