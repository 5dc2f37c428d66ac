#include "writers/analysis/efficiency.hpp"

namespace timing::analysis {

std::optional<Efficiency> run_efficiency(const Profile& profile) {
  double elapsed = not_known;
  for (const RankInfo& rank : profile.rank_info) {
    if (rank[Fact::useful] == unknown || rank[Fact::mpi] == unknown) continue;
    elapsed = std::fmax(
        elapsed, static_cast<double>(rank[Fact::useful]) + static_cast<double>(rank[Fact::mpi]));
  }
  if (std::isnan(elapsed)) return std::nullopt;
  return Efficiency{elapsed, profile.summarize(Fact::useful), profile.summarize(Fact::mpi)};
}

std::optional<Efficiency> region_efficiency(const Profile& profile, Index timer) {
  const auto& values = profile.timer_values;
  const Summary& useful = values.at(timer, Metric::useful);
  if (profile.timers[timer].mpi_call || useful.ranks == 0) return std::nullopt;
  return Efficiency{values.at(timer, Metric::total).max, useful, values.at(timer, Metric::mpi)};
}

}  // namespace timing::analysis
