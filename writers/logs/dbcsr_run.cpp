#include "writers/logs/dbcsr_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "writers/text/numbers.hpp"

namespace timing::logs {
namespace {

/// The table cuts names to 30 characters, so two routines can show the same one.
std::int64_t number_twins(std::vector<DbcsrRow>& rows) {
  std::unordered_map<std::string, std::int64_t> seen;
  std::int64_t twins = 0;
  for (DbcsrRow& row : rows) {
    const std::string shown = row.name;
    if (++seen[shown] == 1) continue;
    ++twins;
    row.name = fmt::format("{}#{}", shown, seen[shown]);
    while (++seen[row.name] > 1) row.name = fmt::format("{}#{}", shown, ++seen[shown]);
  }
  return twins;
}

/// With one rank, the maximum is that rank's own value.
RankProfile to_only_rank(const Profile& profile) {
  RankProfile rank;
  rank.timers = profile.timers;
  rank.metadata = profile.metadata;
  rank.problems = profile.problems;
  rank.info().finished = profile.problems.empty();
  rank.fit_tables();
  for (const MetricInfo& metric : metrics) {
    const auto column = profile.timer_values.column(metric.metric);
    for (Index row = 0; row < column.size(); ++row) {
      if (!(column[row].max < 0x1p63)) continue;
      rank.timer_values.edit(row, metric.metric) = std::llround(column[row].max);
    }
  }
  return rank;
}

}  // namespace

/// Where the log does not say, the fewest that could have made the table.
std::int32_t DbcsrRun::ranks() const {
  if (banner.states_ranks()) return static_cast<std::int32_t>(banner.ranks);
  std::int32_t fewest = 1;
  for (const DbcsrRow& row : times) {
    const bool differ =
        row.self.average != row.self.maximum || row.total.average != row.total.maximum;
    fewest = std::max({fewest, row.max_rank + 1, differ ? 2 : 1});
  }
  return fewest;
}

Profile DbcsrRun::to_profile(std::vector<std::string>& notes) const {
  Profile profile;
  profile.ranks = ranks();
  profile.metadata = banner.metadata("dbcsr");
  const auto count = static_cast<Index>(times.size());
  // DBCSR prints equal times in reverse order of first use, so `last` runs backwards.
  for (Index row = 0; row < count; ++row) {
    profile.timers.push_back(
        {.name = times[row].name, .first = {0, row}, .last = {0, count - 1 - row}});
  }
  profile.fit_tables();

  const auto set = [&](Index row, Metric metric, DbcsrCost cost, std::int32_t max_rank = no_rank) {
    Summary& summary = profile.timer_values.edit(row, metric);
    if (cost.average != unknown) summary.sum = static_cast<double>(cost.average) * profile.ranks;
    if (cost.maximum != unknown) summary.max = static_cast<double>(cost.maximum);
    if (max_rank < profile.ranks) summary.max_rank = max_rank;
  };
  std::unordered_map<std::string_view, const DbcsrRow*> energy_of;
  for (const DbcsrRow& row : energies) energy_of.emplace(row.name, &row);
  std::int64_t unmatched = std::ssize(energies);
  for (Index row = 0; row < count; ++row) {
    const DbcsrRow& time = times[row];
    set(row, Metric::calls, {.maximum = time.calls});
    set(row, Metric::self, time.self, time.max_rank);
    set(row, Metric::total, time.total);
    profile.timer_values.edit(row, Metric::depth_sum).max =
        time.depth * static_cast<double>(std::max<std::int64_t>(time.calls, 1));
    const auto energy = energy_of.find(time.name);
    if (energy == energy_of.end() || energy->second->calls != time.calls) continue;
    set(row, Metric::energy_self, energy->second->self, energy->second->max_rank);
    set(row, Metric::energy, energy->second->total);
    --unmatched;
  }
  if (unmatched > 0) {
    notes.push_back(fmt::format("left out {} of the energy table that the timing table lacks",
                                text::counted(unmatched, "row")));
  }
  return profile;
}

std::unique_ptr<Result> DbcsrRun::finish() {
  std::vector<std::string> notes;
  if (tables > 1) notes.push_back(fmt::format("took the last of {} tables", tables));
  if (!closed) {
    notes.push_back(
        fmt::format("the table is cut off after {}", text::counted(std::ssize(times), "row")));
  }
  number_twins(energies);
  if (const std::int64_t twins = number_twins(times); twins > 0) {
    notes.push_back(fmt::format("added #2, #3 and so on to {} that the table shows more than once",
                                text::counted(twins, "name")));
  }
  const auto is_open = [](const DbcsrRow& row) { return row.open; };
  if (const auto open = std::find_if(times.begin(), times.end(), is_open); open != times.end()) {
    notes.push_back(fmt::format("the table has no true times for {} still open, such as {}",
                                text::counted(std::count_if(open, times.end(), is_open), "region"),
                                open->name));
  }
  if (!banner.states_ranks()) notes.emplace_back("the log does not say how many ranks ran");
  if (banner.program.empty() && std::any_of(times.begin(), times.end(), [](const DbcsrRow& row) {
        return row.name == "CP2K";
      })) {
    banner.program = "CP2K";
  }

  Profile profile = to_profile(notes);
  if (!closed) profile.problems.push_back({cut_off});
  auto result = banner.ranks == 1
                    ? std::make_unique<MemoryResult>(std::vector{to_only_rank(profile)})
                    : std::make_unique<MemoryResult>(std::move(profile));
  result->notes = std::move(notes);
  return result;
}

}  // namespace timing::logs
