#include "libtiming/profile/result.hpp"

#include <string_view>
#include <unordered_map>

#include "libtiming/profile/reduction.hpp"

namespace timing {

std::vector<std::int64_t> Result::across_ranks(std::span<const Index> timers, Metric metric) const {
  const auto ranks = static_cast<std::size_t>(profile().ranks);
  std::unordered_map<std::string_view, std::size_t> starts;
  for (std::size_t at = 0; at < timers.size(); ++at) {
    starts[profile().timers[timers[at]].name] = at * ranks;
  }
  std::vector<std::int64_t> values(timers.size() * ranks, unknown);
  const RankStream next = rank_stream();
  while (const auto rows = next()) {
    for (Index row = 0; row < rows->timers.size(); ++row) {
      const auto start = starts.find(rows->timers[row].name);
      if (start == starts.end()) continue;
      values[start->second + rows->info().rank] = rows->timer_values.at(row, metric);
    }
  }
  return values;
}

RankStream Result::rank_stream() const {
  return [this, at = std::size_t{0}]() mutable -> std::optional<RankProfile> {
    while (at < profile().rank_info.size()) {
      if (auto rows = rank(profile().rank_info[at++].rank)) return rows;
    }
    return std::nullopt;
  };
}

MemoryResult::MemoryResult(std::vector<RankProfile> ranks) : profile_(reduce(ranks)) {
  for (RankProfile& rank : ranks) ranks_.emplace(rank.info().rank, std::move(rank));
}

std::optional<RankProfile> MemoryResult::rank(std::int32_t rank) const {
  const auto found = ranks_.find(rank);
  if (found == ranks_.end()) return std::nullopt;
  return found->second;
}

}  // namespace timing
