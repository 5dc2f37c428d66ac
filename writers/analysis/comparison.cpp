#include "writers/analysis/comparison.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "libtiming/profile/reduction.hpp"
#include "libtiming/profile/shape_builder.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

constexpr std::size_t uncut = std::string_view::npos;

std::size_t name_width(const Profile& profile) {
  const std::string_view kind = log_kind(profile);
  return kind == "qe" ? 12 : kind == "dbcsr" ? 30 : uncut;
}

/// For each name as a log of that width would print it, the timer; no_index if there are several.
std::unordered_map<std::string, Index> by_cut_name(const std::vector<Timer>& timers,
                                                   std::size_t width) {
  std::unordered_map<std::string, Index> found;
  for (Index timer = 0; width != uncut && timer < timers.size(); ++timer) {
    if (timers[timer].name.size() <= width) continue;
    std::string cut = timers[timer].name.substr(0, width);
    cut.erase(cut.find_last_not_of(' ') + 1);
    const auto [entry, is_new] = found.try_emplace(std::move(cut), timer);
    if (!is_new) entry->second = no_index;
  }
  return found;
}

bool is_unfinished(const Profile& profile) {
  return std::any_of(profile.rank_info.begin(), profile.rank_info.end(),
                     [](const RankInfo& rank) { return !rank.finished; });
}

void set_row(std::vector<Index>& rows, Index shared, Index own) {
  if (rows.size() <= shared) rows.resize(shared + 1, no_index);
  rows[shared] = own;
}

}  // namespace

Comparison::Comparison(std::vector<Run> runs) : runs_(std::move(runs)) {
  choose_values();
  align_timers();
  for (std::size_t run = 0; run < size(); ++run) {
    if (is_unfinished(whole(run))) {
      notes_.push_back(fmt::format("{} is unfinished: its times are those so far.", label(run)));
    }
    if (const std::int32_t covered = ranks_covered(whole(run));
        covered < whole(run).ranks && !has_rank_zero_only(whole(run))) {
      notes_.push_back(
          fmt::format("{} has {} of its {} ranks.", label(run), covered, whole(run).ranks));
    }
  }
}

void Comparison::choose_values() {
  const auto narrow = std::find_if(runs_.begin(), runs_.end(), [](const Run& run) {
    return has_rank_zero_only(run.result->profile());
  });
  rank_zero_only_ = narrow != runs_.end();
  for (const Run& run : runs_) {
    const Profile& profile = run.result->profile();
    values_.emplace_back(run.result, &profile);
    if (narrow == runs_.end() || has_rank_zero_only(profile) || profile.ranks == 1) continue;
    const auto first = run.result->rank(0);
    if (first) values_.back() = std::make_shared<Profile>(reduce(*first));
    if (!first) rank_zero_only_ = false;
    notes_.push_back(
        fmt::format("{} has the times of rank 0 only, {} {}.", narrow->label,
                    first ? "so they are compared with rank 0 of" : "which cannot be picked out of",
                    run.label));
  }
}

void Comparison::align_timers() {
  std::vector<std::size_t> widest_first(size());
  std::iota(widest_first.begin(), widest_first.end(), 0);
  sort_largest_first(widest_first,
                     [&](std::size_t run) { return static_cast<double>(name_width(whole(run))); });
  timers_.rows.resize(size());
  std::unordered_map<std::string_view, Index> by_name;
  for (const std::size_t run : widest_first) {
    const auto longer = by_cut_name(timers_.timers, name_width(whole(run)));
    const std::vector<Timer>& own = values(run).timers;
    for (Index timer = 0; timer < own.size(); ++timer) {
      const std::string& name = own[timer].name;
      const auto next = static_cast<Index>(timers_.timers.size());
      const auto cut = by_name.contains(name) ? longer.end() : longer.find(name);
      if (cut != longer.end() && cut->second == no_index) {
        ambiguous_.insert(next);
      }
      const Index shared = cut != longer.end() && cut->second != no_index
                               ? cut->second
                               : by_name.try_emplace(name, next).first->second;
      if (shared == next) timers_.timers.push_back(own[timer]);
      set_row(timers_.rows[run], shared, timer);
    }
  }
  for (auto& rows : timers_.rows) rows.resize(timers_.timers.size(), no_index);
}

Alignment Comparison::paths() const {
  Alignment aligned;
  aligned.rows.resize(size());
  ShapeBuilder builder(aligned);
  for (std::size_t run = 0; run < size(); ++run) {
    const Profile& profile = values(run);
    if (profile.paths.empty() && !profile.timers.empty()) {
      throw Error(fmt::format("{} has no call paths; compare by timer", label(run)));
    }
    const ShapeMap map = builder.absorb(profile);
    for (Index path = 0; path < map.paths.size(); ++path) {
      set_row(aligned.rows[run], map.paths[path], path);
    }
  }
  for (auto& rows : aligned.rows) rows.resize(aligned.paths.size(), no_index);
  return aligned;
}

bool Comparison::lists_every_timer(std::size_t run) const {
  return name_width(whole(run)) == uncut;
}

bool Comparison::has_log() const {
  return std::any_of(values_.begin(), values_.end(),
                     [](const auto& profile) { return !log_kind(*profile).empty(); });
}

bool Comparison::all_have_self_time() const {
  return std::all_of(values_.begin(), values_.end(),
                     [](const auto& profile) { return finest_time(*profile) == Metric::self; });
}

double Comparison::run_ns(std::size_t run) const {
  return has_log() ? longest_timer_ns(values(run)) : analysis::run_ns(values(run));
}

std::string_view Comparison::shortcoming(std::size_t run) const {
  if (is_unfinished(whole(run))) return "is unfinished";
  if (!whole(run).complete()) return "lacks some of its ranks";
  return run_ns(run) > 0 ? "" : "has no total wall times";
}

}  // namespace timing::analysis
