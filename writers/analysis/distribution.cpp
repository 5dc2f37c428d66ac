#include "writers/analysis/distribution.hpp"

#include <map>

#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

std::vector<RankValue> largest_first(std::vector<RankValue> values) {
  sort_largest_first(values, [](const RankValue& rank) { return rank.value; });
  return values;
}

std::vector<RankValue> sum_by_rank(const Result& result, std::span<const Index> timers,
                                   Metric metric) {
  const std::vector<std::int64_t> cells = result.across_ranks(timers, metric);
  const std::int32_t ranks = result.profile().ranks;
  std::vector<RankValue> sums;
  for (std::int32_t rank = 0; rank < ranks; ++rank) {
    std::optional<double> sum;
    for (std::size_t at = rank; at < cells.size(); at += ranks) {
      if (cells[at] != unknown) sum = sum.value_or(0) + static_cast<double>(cells[at]);
    }
    if (sum) sums.push_back({rank, *sum});
  }
  return largest_first(std::move(sums));
}

std::vector<double> values_of(std::span<const RankValue> ranks) {
  std::vector<double> values;
  values.reserve(ranks.size());
  for (const RankValue& rank : ranks) values.push_back(rank.value);
  return values;
}

}  // namespace

std::vector<RankValue> timer_by_rank(const Result& result, Index timer, Metric metric) {
  return sum_by_rank(result, {&timer, 1}, metric);
}

std::vector<RankValue> useful_by_rank(const Profile& profile) {
  std::vector<RankValue> values;
  for (const RankInfo& rank : profile.rank_info) {
    const std::int64_t useful = rank[Fact::useful];
    if (useful != unknown) values.push_back({rank.rank, static_cast<double>(useful)});
  }
  return largest_first(std::move(values));
}

std::vector<RankValue> work_by_rank(const Result& result,
                                    const std::vector<Imbalance>& imbalances) {
  if (auto useful = useful_by_rank(result.profile()); !useful.empty()) return useful;
  std::vector<Imbalance> largest = imbalances;
  sort_largest_first(largest, [](const Imbalance& timer) { return timer.time.max; });
  constexpr std::size_t most_timers = 32;
  std::vector<Index> timers;
  for (const Imbalance& timer : largest) {
    if (timer.role == Role::work && timers.size() < most_timers) timers.push_back(timer.timer);
  }
  return sum_by_rank(result, timers, Metric::self);
}

Metric most_uneven_time(const Profile& profile, Index timer) {
  const auto range = [&](Metric metric) {
    const Summary& time = profile.timer_values.at(timer, metric);
    return time.max - time.min;
  };
  Metric chosen = Metric::total;
  for (const Metric metric : {Metric::useful, Metric::self}) {
    if (range(metric) > 1.1 * range(chosen)) chosen = metric;
  }
  return chosen;
}

double median(std::span<const RankValue> values) { return quantile(values_of(values), 0.5); }

std::vector<HistogramBin> histogram(std::span<const RankValue> values, std::size_t bins) {
  if (values.empty()) return {};
  const std::vector<double> all = values_of(values);
  const auto [least, largest] = std::minmax_element(all.begin(), all.end());
  const double range = *largest - *least;
  if (range == 0) bins = 1;
  const auto count = static_cast<double>(bins);
  std::vector<HistogramBin> counted(bins);
  for (std::size_t bin = 0; bin < bins; ++bin) {
    counted[bin].from = *least + range * static_cast<double>(bin) / count;
    counted[bin].to = *least + range * static_cast<double>(bin + 1) / count;
  }
  for (const double value : all) {
    const auto bin = range == 0 ? 0 : static_cast<std::size_t>((value - *least) * count / range);
    ++counted[std::min(bin, bins - 1)].ranks;
  }
  return counted;
}

std::vector<SlowHost> slow_hosts(const Profile& profile, std::span<const RankValue> values) {
  std::map<std::string_view, std::vector<double>> hosts;
  for (const RankValue& rank : values) hosts[host_of(profile, rank.rank)].push_back(rank.value);
  hosts.erase("");

  // The scatter is taken below the median, where slow ranks cannot widen it.
  const double typical = median(values);
  const double scatter = typical - quantile(values_of(values), 0.25);
  const double limit = std::max(1.1 * typical, typical + 4 * scatter);
  std::vector<SlowHost> slow;
  for (const auto& [host, own] : hosts) {
    if (own.size() < 2 || !(quantile(own, 0.25) > limit)) continue;
    slow.push_back({std::string(host), static_cast<std::int32_t>(own.size()), quantile(own, 0.5)});
  }
  sort_largest_first(slow, [](const SlowHost& host) { return host.median; });
  return slow;
}

}  // namespace timing::analysis
