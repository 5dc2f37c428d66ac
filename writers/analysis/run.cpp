#include "writers/analysis/run.hpp"

#include <charconv>

namespace timing::analysis {

std::string_view metadata_of(const Profile& profile, std::string_view key) {
  const auto found = profile.metadata.find(key);
  return found == profile.metadata.end() ? std::string_view{} : found->second;
}

std::string_view log_kind(const Profile& profile) {
  return metadata_of(profile, key::imported_from);
}

bool has_rank_zero_only(const Profile& profile) {
  return !log_kind(profile).empty() && profile.rank_info.size() == 1 &&
         profile.rank_info.front().rank == 0 && (profile.ranks > 1 || !knows_rank_count(profile));
}

bool knows_rank_count(const Profile& profile) {
  return log_kind(profile).empty() || !profile.metadata.contains(key::ranks_unknown);
}

std::int32_t ranks_covered(const Profile& profile) {
  return profile.rank_info.empty() ? profile.ranks
                                   : static_cast<std::int32_t>(profile.rank_info.size());
}

int threads_of(const Profile& profile) {
  const std::string_view stated = metadata_of(profile, key::omp_threads);
  int threads = 1;
  std::from_chars(stated.data(), stated.data() + stated.size(), threads);
  return static_cast<int>(
      std::clamp(std::fmax(threads, profile.summarize(Fact::threads).max), 1.0, 1e9));
}

double mean_over_run(const Profile& profile, const Summary& summary) {
  return ratio(summary.sum, ranks_covered(profile));
}

double longest_timer_ns(const Profile& profile) {
  double longest = not_known;
  for (const Summary& total : profile.timer_values.column(Metric::total)) {
    longest = std::fmax(longest, total.max);
  }
  return longest;
}

double run_ns(const Profile& profile) {
  const double elapsed = profile.summarize(Fact::elapsed).max;
  return std::isnan(elapsed) ? longest_timer_ns(profile) : elapsed;
}

Metric finest_time(const Profile& profile) {
  const auto self = profile.timer_values.column(Metric::self);
  const bool known = std::any_of(self.begin(), self.end(), [](auto& cell) { return cell.known(); });
  return known ? Metric::self : Metric::total;
}

std::string_view host_of(const Profile& profile, std::int32_t rank) {
  const RankInfo* info = profile.find_rank(rank);
  return info == nullptr ? std::string_view{} : info->host;
}

double quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return not_known;
  const auto at = values.begin() +
                  static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

std::vector<Index> largest_rows(const Table<Summary>& table, Metric metric, std::size_t limit) {
  std::vector<Index> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  sort_largest_first(rows, [&](Index row) { return table.at(row, metric).max; });
  rows.resize(std::min(limit, rows.size()));
  return rows;
}

}  // namespace timing::analysis
