#include "writers/analysis/diff.hpp"

#include <fmt/format.h>

#include "writers/analysis/imbalance.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

/// `value(run)` is NaN where that run lacks it.
template <class Value>
Change change_of(std::size_t runs, Value value) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (std::size_t run = 0; run + 1 < runs; ++run) {
    const double own = value(run);
    if (std::isnan(own)) continue;
    const double step = own - mean;
    mean += step / ++count;
    squares += step * (own - mean);
  }
  return {count > 0 ? mean : not_known, count > 1 ? std::sqrt(squares / (count - 1)) : 0,
          value(runs - 1)};
}

Presence presence_of(const Comparison& runs, const Alignment& aligned, Index shared) {
  if (aligned.paths.empty() && runs.is_ambiguous(shared)) return Presence::ambiguous;
  const std::size_t last = runs.size() - 1;
  if (aligned.rows[last][shared] == no_index) {
    return runs.lists_every_timer(last) ? Presence::vanished : Presence::unlisted_after;
  }
  Presence presence = Presence::unlisted_before;
  for (std::size_t run = 0; run < last; ++run) {
    if (aligned.rows[run][shared] != no_index) return Presence::both;
    if (runs.lists_every_timer(run)) presence = Presence::added;
  }
  return presence;
}

Metadata comparable_metadata(const Profile& profile) {
  Metadata metadata = profile.metadata;
  for (const char* always_differs : {key::start_time, key::job_id}) metadata.erase(always_differs);
  if (knows_rank_count(profile)) metadata.try_emplace("ranks", std::to_string(profile.ranks));
  return metadata;
}

std::vector<MetadataChange> metadata_changes(const Profile& before, const Profile& after) {
  std::map<std::string, MetadataChange> all;
  for (const auto& [key, value] : comparable_metadata(before)) all[key].before = value;
  for (const auto& [key, value] : comparable_metadata(after)) all[key].after = value;
  // What a log does not record has not changed.
  const bool has_log = !log_kind(before).empty() || !log_kind(after).empty();
  std::vector<MetadataChange> changes;
  for (const auto& [key, change] : all) {
    if (change.before == change.after || (has_log && !(change.before && change.after))) continue;
    changes.push_back({key, change.before, change.after});
  }
  return changes;
}

void check_can_judge(const Comparison& runs, const Diff& diff) {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (const auto why = runs.shortcoming(run); !why.empty()) {
      throw Error(fmt::format("{} {}, so the gate cannot judge it", runs.label(run), why));
    }
  }
  if (std::all_of(diff.rows.begin(), diff.rows.end(),
                  [](const DiffRow& row) { return std::isnan(row.total.difference()); })) {
    throw Error("the runs have no timer in common, so the gate cannot judge them");
  }
}

}  // namespace

double Change::relative() const { return ratio(difference(), before); }

Diff diff(const Comparison& runs, const DiffOptions& options) {
  Alignment aligned = options.by_path ? runs.paths() : runs.timers();
  const std::size_t last = runs.size() - 1;
  const bool by_self = runs.all_have_self_time();

  std::vector<DiffRow> rows(aligned.rows[last].size());
  for (Index shared = 0; shared < rows.size(); ++shared) {
    const auto change = [&](Metric metric) {
      return change_of(runs.size(), [&](std::size_t run) {
        const Index own = aligned.rows[run][shared];
        if (own == no_index) return not_known;
        const Profile& profile = runs.values(run);
        const Summary& value =
            (options.by_path ? profile.path_values : profile.timer_values).at(own, metric);
        return options.mean ? mean_over_run(profile, value) : value.max;
      });
    };
    const Presence presence = presence_of(runs, aligned, shared);
    DiffRow& row = rows[shared];
    row = {shared, presence, change(Metric::total), change(Metric::self), change(Metric::calls)};
    const Change& time = by_self ? row.self : row.total;
    row.effect_ns = (presence == Presence::vanished ? 0 : time.after) -
                    (presence == Presence::added ? 0 : time.before);
  }
  sort_largest_first(rows, [](const DiffRow& row) {
    const double change = std::abs(row.total.difference());
    return std::isnan(change) ? std::fmax(row.total.before, row.total.after) : change;
  });
  sort_largest_first(rows, [](const DiffRow& row) { return std::abs(row.effect_ns); });

  return {options, std::move(static_cast<Shape&>(aligned)),
          change_of(runs.size(), [&](std::size_t run) { return runs.run_ns(run); }),
          std::move(rows), metadata_changes(runs.whole(last - 1), runs.whole(last))};
}

std::vector<Regression> regressions(const Comparison& runs, const Diff& diff, const Gate& gate) {
  check_can_judge(runs, diff);
  const auto limit_of = [&](const Change& time, double least_growth_ns) {
    return time.before + std::max({gate.growth * time.before, 3 * time.spread, least_growth_ns});
  };
  // Logs round to as much as 10 ms, and the launch of a job varies by a good part of a second.
  const double noise_ns = runs.has_log() ? 1e7 : 1e6;
  constexpr double launch_noise_ns = 1e9;

  std::vector<Regression> found;
  if (const double limit = limit_of(diff.run, launch_noise_ns); diff.run.after > limit) {
    found.push_back({std::nullopt, diff.run, limit});
  }
  const bool run_grew = diff.run.after > limit_of(diff.run, noise_ns);
  for (const DiffRow& row : diff.rows) {
    if (row.total.after < gate.least_share * diff.run.after) continue;
    // When some ranks get faster they wait longer, and that is no loss.
    if (is_waiting(diff.timer_of(row)) && diff.run.difference() < row.total.difference() / 2) {
      continue;
    }
    double limit = limit_of(row.total, noise_ns);
    // A timer that is only renamed, or put around old code, leaves the run as long as it was.
    if (row.presence == Presence::added && run_grew) {
      limit = gate.growth * diff.run.before;
    }
    if (row.total.after > limit) found.push_back({row, row.total, limit});
  }
  return found;
}

}  // namespace timing::analysis
