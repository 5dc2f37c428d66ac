#include "writers/analysis/steps.hpp"

#include <map>
#include <span>

#include "libtiming/profile/step_bins.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

double end_of(const StepSpan& span) { return span.first_step + span.steps; }

/// Whether the first span lies outside the scatter of those that follow it.
bool stands_out(std::span<const StepSpan> spans) {
  constexpr std::size_t window = 64;
  std::vector<double> next;
  for (const StepSpan& span : spans.subspan(1, std::min(window, spans.size() - 1))) {
    next.push_back(span.mean_ns);
  }
  const double typical = quantile(next, 0.5);
  for (double& value : next) value = std::abs(value - typical);
  return std::abs(spans.front().mean_ns - typical) >
         std::max(0.2 * typical, 5 * quantile(next, 0.5));
}

double count_startup_steps(std::span<const StepSpan> spans) {
  double steps = 0;
  for (; spans.size() > 1; spans = spans.subspan(1)) {
    if (2 * end_of(spans.front()) > end_of(spans.back()) || !stands_out(spans)) break;
    steps = end_of(spans.front());
  }
  return steps;
}

struct Stretch {
  double total_ns = 0;
  double median_ns = not_known;  ///< Of its spans, per step.
};

/// The steps from `from` up to `to`. A span that lies partly in them counts in proportion.
Stretch stretch(const std::vector<StepSpan>& spans, double from, double to) {
  double total = 0;
  std::vector<double> means;
  for (const StepSpan& span : spans) {
    const double shared = std::min(to, end_of(span)) - std::max(from, span.first_step);
    if (shared <= 0) continue;
    total += shared * span.mean_ns;
    means.push_back(span.mean_ns);
  }
  return {total, quantile(std::move(means), 0.5)};
}

void summarize(StepSeries& series, double startup_steps) {
  // A region has no time for the steps of the run's last bin, unless that is full.
  const double steps = std::max(startup_steps, end_of(series.spans.back()));
  series.startup_steps = startup_steps;
  series.startup_ns = stretch(series.spans, 0, startup_steps).total_ns;
  series.steady_steps = steps - startup_steps;
  series.steady_ns =
      ratio(stretch(series.spans, startup_steps, steps).total_ns, series.steady_steps);

  const double quarter = std::floor(series.steady_steps / 4);
  if (quarter < 2) return;
  const Stretch early = stretch(series.spans, startup_steps, startup_steps + quarter);
  const Stretch late = stretch(series.spans, steps - quarter, steps);
  series.early_ns = early.total_ns / quarter;
  series.late_ns = late.total_ns / quarter;
  const double typical_drift = ratio(late.median_ns, early.median_ns) - 1;
  series.drifts = std::abs(series.drift()) >= 0.05 && typical_drift / series.drift() >= 0.5;
}

}  // namespace

double StepSeries::drift() const { return ratio(late_ns, early_ns) - 1; }

std::vector<StepSeries> step_series(const Profile& profile) {
  std::map<Index, std::vector<StepSpan>> spans;
  for (Index row = 0; row < profile.steps.size(); ++row) {
    const auto [timer, bin] = profile.steps[row];
    const Summary& steps = profile.step_values.at(row, Metric::calls);
    const Summary& time = profile.step_values.at(row, Metric::total);
    if (!(steps.sum > 0) || !time.known() || bin >= max_step_bins) continue;
    spans[timer].push_back(
        {static_cast<double>(first_step_of_bin(bin)), steps.max, time.sum / steps.sum});
  }
  if (!spans.contains(no_index)) return {};

  // Regions share the run's division into start-up and steady state, so that their times add up.
  const double startup_steps = count_startup_steps(spans[no_index]);
  std::vector<StepSeries> all;
  for (auto& [timer, own] : spans) {
    summarize(all.emplace_back(StepSeries{timer, std::move(own)}), startup_steps);
  }
  sort_largest_first(all, [](const StepSeries& series) {
    return series.timer == no_index ? HUGE_VAL : series.steady_ns;
  });
  return all;
}

}  // namespace timing::analysis
