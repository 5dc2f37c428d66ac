#include "writers/text/status_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

enum class State : std::uint8_t { silent, saving, finished };

struct Whereabouts {
  State state = State::saving;
  Index path = no_index;
  auto operator<=>(const Whereabouts&) const = default;
};

struct Group {
  Whereabouts where;
  std::vector<std::int32_t> ranks;
  std::set<std::string_view> hosts;
  Accumulator open_ns;
};

/// Twice the longest that the default schedule leaves between a rank's snapshots.
double overdue_ns(const Profile& profile) {
  return std::max(20 * ns_per_second, 0.1 * profile.summarize(Fact::elapsed).max);
}

std::vector<Group> group_ranks(const Profile& profile) {
  // Open regions are sorted, so the first of a rank is that of its first thread with any.
  std::map<std::int32_t, const OpenRegion*> innermost;
  for (const OpenRegion& region : profile.open) innermost.emplace(region.rank, &region);
  const double silent_before = profile.summarize(Fact::saved_at).max - overdue_ns(profile);

  std::map<Whereabouts, Group> by_place;
  for (const RankInfo& rank : profile.rank_info) {
    const auto open = innermost.find(rank.rank);
    Whereabouts where{State::finished, open == innermost.end() ? no_index : open->second->path};
    if (!rank.finished) {
      const bool silent = static_cast<double>(rank[Fact::saved_at]) < silent_before;
      where.state = silent ? State::silent : State::saving;
    }
    Group& group = by_place[where];
    group.where = where;
    group.ranks.push_back(rank.rank);
    group.hosts.insert(rank.host);
    if (open != innermost.end())
      group.open_ns.merge(Accumulator::of(open->second->open_ns, rank.rank));
  }
  std::vector<Group> groups;
  groups.reserve(by_place.size());
  for (auto& [where, group] : by_place) groups.push_back(std::move(group));
  std::sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    const auto order = [](const Group& it) {
      return std::tuple(it.ranks.size(), -it.open_ns.max, it.ranks.front());
    };
    return order(a) < order(b);
  });
  return groups;
}

std::string describe(const Profile& profile, const Group& group) {
  std::string who = fmt::format("{} ({}", counted(static_cast<double>(group.ranks.size()), "rank"),
                                rank_ranges(group.ranks, 4));
  if (group.hosts.size() == 1) who += ", " + std::string(*group.hosts.begin());
  who += ')';
  if (group.where.state == State::finished) {
    const Index path = group.where.path;
    return who + (path == no_index ? " finished" : " ended in " + path_name(profile, path));
  }
  const char* silence = group.where.state == State::silent ? ", and silent since" : "";
  if (group.where.path == no_index) return fmt::format("{} in no region{}", who, silence);
  const std::string shortest = duration(static_cast<double>(group.open_ns.min));
  const std::string longest = duration(static_cast<double>(group.open_ns.max));
  return fmt::format("{} in {} for {}{}", who, path_name(profile, group.where.path),
                     shortest == longest ? longest : shortest + " to " + longest, silence);
}

std::string heading(const Profile& profile, std::int64_t now_ns) {
  const std::string_view program = analysis::metadata_of(profile, key::program);
  std::string text = program.empty() ? "A program" : printable(program);
  if (analysis::knows_rank_count(profile)) text += " on " + counted(profile.ranks, "rank");
  if (!analysis::log_kind(profile).empty()) {
    return profile.complete() ? text + " finished." : text + ": " + partial_notice(profile) + '.';
  }
  const std::string elapsed = duration(profile.summarize(Fact::elapsed).max);
  if (profile.complete()) return fmt::format("{} finished after {}.", text, elapsed);
  const Summary saved = profile.summarize(Fact::saved_at);
  if (!saved.known()) return fmt::format("{}: some ranks ended after {}.", text, elapsed);
  const double age = std::max(0.0, static_cast<double>(now_ns) - saved.max);
  return fmt::format("{} had run for {} when last saved, {} ago{}.", text, elapsed, duration(age),
                     age > overdue_ns(profile) ? "; it seems to have ended" : "");
}

}  // namespace

std::string status_report(const Profile& profile, std::int64_t now_ns) {
  std::string text = heading(profile, now_ns) + '\n';
  // A log does not say where its ranks are.
  if (profile.complete() || !analysis::log_kind(profile).empty()) return text;
  const auto missing = profile.missing_ranks();
  if (!missing.empty()) {
    text +=
        fmt::format("  {} ({}) saved nothing\n",
                    counted(static_cast<double>(missing.size()), "rank"), rank_ranges(missing, 4));
  }
  for (const Group& group : group_ranks(profile)) {
    text += "  " + printable(describe(profile, group)) + '\n';
  }
  return text;
}

}  // namespace timing::text
