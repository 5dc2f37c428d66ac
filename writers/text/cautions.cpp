#include "writers/text/cautions.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"

namespace timing::text {
namespace {

constexpr std::size_t most_ranges = 16;
constexpr std::size_t most_names = 12;

std::string ranks_that(const std::vector<std::int32_t>& ranks, std::string_view state) {
  return fmt::format("{} {} ({})", counted(static_cast<double>(ranks.size()), "rank"), state,
                     rank_ranges(ranks, most_ranges));
}

/// The name of a limit or a source may be that of a timer by chance.
bool names_timers(const Problem& problem) {
  return problem.kind != problem::limit && problem.kind != problem::source_missing;
}

}  // namespace

std::string partial_notice(const Profile& run) {
  std::vector<std::int32_t> unfinished;
  for (const RankInfo& info : run.rank_info) {
    if (!info.finished) unfinished.push_back(info.rank);
  }
  const std::vector<std::int32_t> missing = run.missing_ranks();
  std::vector<std::string> parts;
  if (!missing.empty()) parts.push_back(ranks_that(missing, "missing"));
  if (!unfinished.empty()) parts.push_back(ranks_that(unfinished, "not finished"));
  return parts.empty() ? "" : "PARTIAL result: " + join(parts, "; ");
}

Flags::Flags(const View& view)
    : open_timers_(view.profile().timers.size()),
      open_paths_(view.profile().paths.size()),
      troubled_(view.profile().timers.size()) {
  const Profile& profile = view.profile();
  if (!view.options().notes) return;
  for (const OpenRegion& region : profile.open) {
    for (Index path = region.path; path != no_index && !open_paths_[path];
         path = profile.paths[path].parent) {
      open_paths_[path] = true;
      open_timers_[profile.paths[path].timer] = true;
    }
  }

  std::map<std::string_view, std::string_view> kind_of{{pooled_name, problem::limit}};
  const auto& rank = view.options().rank;
  for (const Problem& problem : view.run().problems) {
    const bool elsewhere = rank && problem.ranks == 1 && problem.first_rank != *rank;
    if (elsewhere || !names_timers(problem)) continue;
    if (!problem.name.empty()) kind_of.emplace(problem.name, problem.kind);
    if (!problem.detail.empty()) kind_of.emplace(problem.detail, problem.kind);
  }
  std::set<std::string> kinds;
  for (Index timer = 0; timer < profile.timers.size(); ++timer) {
    const auto found = kind_of.find(view.name(timer));
    if (found == kind_of.end()) continue;
    troubled_[timer] = true;
    kinds.insert(replaced(printable(found->second), "_", ' '));
  }
  kinds_ = join({kinds.begin(), kinds.end()}, ", ");
}

std::string listing(const View& view, std::string_view lead, const std::vector<Index>& timers) {
  if (timers.empty()) return {};
  std::vector<std::string> names;
  for (std::size_t at = 0; at < timers.size() && at < most_names; ++at) {
    names.push_back(shorten(printable(view.name(timers[at])), 60));
  }
  const std::size_t more = timers.size() - names.size();
  return fmt::format("{}: {}{}\n", lead, join(names, ", "),
                     more == 0 ? "" : fmt::format(" and {} more", more));
}

std::string cautions(const View& view, std::string_view indent) {
  const Flags flags(view);
  std::vector<Index> open;
  std::vector<Index> troubled;
  for (Index timer = 0; timer < view.profile().timers.size(); ++timer) {
    if (flags.open_timer(timer)) open.push_back(timer);
    if (flags.troubled(timer)) troubled.push_back(timer);
  }
  const std::string partial = partial_notice(view.run());
  return (partial.empty() ? "" : fmt::format("{}{}\n", indent, partial)) +
         listing(view, fmt::format("{}Still open, and counted up to the end", indent), open) +
         listing(view, fmt::format("{}Affected by a problem ({})", indent, flags.kinds()),
                 troubled);
}

}  // namespace timing::text
