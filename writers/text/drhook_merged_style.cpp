// The table that Dr.Hook's merge script makes of all ranks' files.
#include <fmt/format.h>

#include <cmath>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/drhook_metrics.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

using analysis::ratio;

constexpr double least_listed_ns = 1e6;

/// The deviation of a sample of `ranks` ranks, of which those without the value count as zero.
double sample_deviation(const Summary& summary, double ranks) {
  if (ranks == 1) return summary.known() ? 0 : not_known;
  const double mean = summary.mean();
  const double squares =
      summary.ranks * (summary.stddev * summary.stddev + mean * mean * (1 - summary.ranks / ranks));
  return std::sqrt(squares / (ranks - 1));
}

/// Each rank's elapsed time. Dr.Hook's files have none, and give the sum of self times.
Summary wall_times(const View& view) {
  const Summary elapsed = view.profile().summarize(Fact::elapsed);
  if (elapsed.known()) return elapsed;
  Accumulator all;
  const RankStream next = view.result().rank_stream();
  while (const auto rows = next()) {
    const std::int64_t sum = sum_of(rows->timer_values.column(drhook_self_time(view)));
    all.merge(Accumulator::of(sum, rows->info().rank));
  }
  const auto longest = analysis::largest_rows(view.profile().timer_values, Metric::total, 1);
  return all.ranks > 0 || longest.empty() ? all.summary() : view.timer(longest[0], Metric::total);
}

std::string header(const View& view) {
  const Summary wall = wall_times(view);
  return fmt::format(
      "Name of the executable : {}\n"
      "Number of MPI-tasks : {}\n"
      "Number of OpenMP-threads : {}\n"
      "{}-times over all MPI-tasks (secs) : Min={}, Max={}, Avg={}, StDev={}\n"
      "Routines whose total time (i.e. sum) > {} secs will be included in the listing\n"
      "  Avg-%   Avg.time   Min.time   Max.time   St.dev  Imbal-%   # of calls : "
      "Name of the routine\n",
      printable(view.metadata(key::program)), view.knows_ranks() ? fixed(view.ranks(), 0) : "-",
      view.threads(), view.inclusive_time() == Metric::cpu ? "CPU" : "Wall", seconds(wall.min),
      seconds(wall.max), seconds(view.mean_all(wall)),
      seconds(sample_deviation(wall, view.ranks())), seconds(least_listed_ns));
}

}  // namespace

std::string drhook_merged_style(const View& view) {
  const Profile& profile = view.profile();
  const Metric time = drhook_ranking(view, Sort::self);
  const bool adds_up = time == drhook_self_time(view);
  const Sort sort = view.options().sort.value_or(Sort::self);
  const Metric key = drhook_ranking(view, sort);
  const auto stat = view.options().stat;
  std::vector<Index> timers =
      select_rows(view, first_indices(profile.timers.size()), sort, [&](Index timer) {
        return stat ? view.value(view.timer(timer, key), *stat) : view.timer(timer, key).sum;
      });
  std::erase_if(timers,
                [&](Index timer) { return view.timer(timer, time).sum <= least_listed_ns; });

  double whole = time == Metric::cpu_self ? 0 : view.all_time();
  for (const Summary& cell : profile.timer_values.column(Metric::cpu_self))
    whole += std::fmax(cell.sum, 0);
  const Labels labels = whole_labels(view, timers, Blanks::underscore);
  std::string out = header(view);
  Summary listed{.sum = 0};
  for (const Index timer : timers) {
    const Summary& cell = view.timer(timer, time);
    out += fmt::format("{:>7} {:>10} {:>10} {:>10} {:>8} {:>8} {:>12} : {}\n",
                       percent(ratio(cell.sum, whole), 2), seconds(view.mean_all(cell)),
                       seconds(cell.min), seconds(cell.max),
                       seconds(sample_deviation(cell, view.ranks())),
                       percent(ratio(cell.max - cell.min, cell.max), 2),
                       fixed(view.timer(timer, Metric::calls).sum, 0), labels.of_timer[timer]);
    listed.sum += std::fmax(cell.sum, 0);
    listed.min = std::fmin(listed.min, cell.min);
    listed.max = std::fmax(listed.max, cell.max);
  }
  if (adds_up) {
    out += fmt::format("{:>7} {:>10} {:>10} {:>10}\n", percent(ratio(listed.sum, whole), 2),
                       seconds(view.mean_all(listed)), seconds(listed.min), seconds(listed.max));
  } else if (!timers.empty()) {
    out += fmt::format("The input has no self times, so these are {} times with callees\n",
                       time == Metric::cpu ? "CPU" : "wall");
  }
  return out + cautions(view, "");
}

}  // namespace timing::text
