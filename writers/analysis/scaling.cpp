#include "writers/analysis/scaling.hpp"

#include <fmt/format.h>

#include "writers/analysis/imbalance.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

/// `time_of(run)` is asked for each run of the Comparison.
template <class Time>
std::vector<ScalingPoint> points_of(const Scaling& scaling, Time time_of) {
  constexpr double ns_per_hour = 3600e9;
  const double base = time_of(scaling.runs.front());
  std::vector<ScalingPoint> points;
  for (std::size_t at = 0; at < scaling.runs.size(); ++at) {
    const double time = time_of(scaling.runs[at]);
    const double growth = scaling.cores[at] / scaling.cores.front();
    const double speedup = ratio(base, time) * (scaling.weak ? growth : 1);
    points.push_back({time, speedup, speedup / growth, time * scaling.cores[at] / ns_per_hour});
  }
  return points;
}

std::optional<Bottleneck> bottleneck(Index timer, const std::vector<ScalingPoint>& points) {
  std::size_t from = points.size();
  while (from > 0 && points[from - 1].efficiency < least_efficiency) --from;
  if (from == points.size()) return std::nullopt;
  const ScalingPoint& last = points.back();
  return Bottleneck{timer, from, points[from].efficiency, last.time_ns * (1 - last.efficiency)};
}

Scaling ordered_by_cores(const Comparison& runs, const ScalingOptions& options) {
  std::vector<double> cores = options.cores;
  if (!cores.empty() && cores.size() != runs.size()) {
    throw Error(
        fmt::format("{} numbers of cores were given for {} runs", cores.size(), runs.size()));
  }
  Scaling scaling;
  scaling.weak = options.weak;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (const auto why = runs.shortcoming(run); !why.empty()) {
      throw Error(fmt::format("{} {}, so it has no speed-up", runs.label(run), why));
    }
    if (options.cores.empty()) cores.push_back(cores_of(runs.whole(run)));
    if (std::isnan(cores[run])) {
      throw Error(fmt::format("{} does not say how many ranks ran; give --cores", runs.label(run)));
    }
    scaling.runs.push_back(run);
  }
  sort_largest_first(scaling.runs, [&](std::size_t run) { return -cores[run]; });
  for (const std::size_t run : scaling.runs) scaling.cores.push_back(cores[run]);
  if (scaling.cores.empty() || scaling.cores.front() == scaling.cores.back()) {
    throw Error("scaling needs runs on different numbers of cores; --cores can give them");
  }
  return scaling;
}

}  // namespace

double cores_of(const Profile& profile) {
  return knows_rank_count(profile) ? static_cast<double>(profile.ranks) * threads_of(profile)
                                   : not_known;
}

Scaling scaling(const Comparison& runs, const ScalingOptions& options) {
  Scaling scaling = ordered_by_cores(runs, options);
  scaling.run = points_of(scaling, [&](std::size_t run) { return runs.run_ns(run); });
  for (std::size_t at = 0; at < runs.size(); ++at) {
    scaling.run[at].pop = run_efficiency(runs.whole(scaling.runs[at]));
  }

  const Alignment& aligned = runs.timers();
  const Metric own_time = runs.all_have_self_time() ? Metric::self : Metric::total;
  const bool has_log = runs.has_log();
  for (Index timer = 0; timer < aligned.timers.size(); ++timer) {
    const auto points = [&](Metric metric, double if_absent) {
      return points_of(scaling, [&](std::size_t run) {
        const Index own = aligned.rows[run][timer];
        return own == no_index ? if_absent : runs.values(run).timer_values.at(own, metric).max;
      });
    };
    TimerScaling& row =
        scaling.timers.emplace_back(TimerScaling{timer, points(Metric::total, not_known)});
    for (std::size_t at = 0; at < runs.size() && !has_log; ++at) {
      const Index own = aligned.rows[scaling.runs[at]][timer];
      if (own != no_index)
        row.points[at].pop = region_efficiency(runs.whole(scaling.runs[at]), own);
    }
    // What the smallest run never did, such as a halo exchange, is all loss; but a log may omit it.
    const auto found = bottleneck(timer, points(own_time, has_log ? not_known : 0));
    // Without self times, the timer around the whole run would always lose most.
    const bool is_the_run =
        own_time == Metric::total && row.points.back().time_ns == scaling.run.back().time_ns;
    if (found && !is_the_run && found->lost_ns >= 0.01 * scaling.run.back().time_ns) {
      scaling.bottlenecks.push_back(*found);
    }
  }
  sort_largest_first(scaling.timers,
                     [](const TimerScaling& timer) { return timer.points.back().time_ns; });
  sort_largest_first(scaling.bottlenecks, [](const Bottleneck& timer) { return timer.lost_ns; });
  std::stable_partition(
      scaling.bottlenecks.begin(), scaling.bottlenecks.end(),
      [&](const Bottleneck& found) { return !is_waiting(aligned.timers[found.timer]); });
  sort_largest_first(scaling.bottlenecks,
                     [](const Bottleneck& timer) { return -static_cast<double>(timer.point); });
  return scaling;
}

}  // namespace timing::analysis
