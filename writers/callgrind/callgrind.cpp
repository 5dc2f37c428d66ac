#include "writers/callgrind/callgrind.hpp"

#include <fmt/format.h>

#include <cmath>

#include "writers/text/cautions.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/selection.hpp"

namespace timing::callgrind {
namespace {

constexpr double ns_per_unit = 1e4;
constexpr double microjoules_per_unit = 1e6;

/// Truncated, as DBCSR does. The format cannot say "not known".
double units(const text::View& view, const Summary& summary, double unit) {
  return std::floor(std::fmax(view.knows_ranks() ? summary.sum : view.mean_all(summary), 0) / unit);
}

}  // namespace

void write(const text::View& view, const text::Sink& sink) {
  const Profile& profile = view.profile();
  text::require_self_times(view, "callgrind");
  const bool has_energy = text::measured(profile.timer_values, Metric::energy_self);
  const auto costs = [&](double time, double energy) {
    return has_energy ? fmt::format("{:.0f} {:.0f}\n", time, energy)
                      : fmt::format("{:.0f}\n", time);
  };

  const text::Labels labels = text::whole_labels(view, text::first_indices(profile.timers.size()));
  std::string functions;
  double all_time = 0;
  double all_energy = 0;
  for (Index timer = 0; timer < profile.timers.size(); ++timer) {
    const double time = units(view, view.timer(timer, Metric::self), ns_per_unit);
    const double energy = units(view, view.timer(timer, Metric::energy_self), microjoules_per_unit);
    functions +=
        fmt::format("fn=({}) {}\n1 {}", timer + 1, labels.of_timer[timer], costs(time, energy));
    all_time += time;
    all_energy += energy;
  }

  const std::string partial = text::partial_notice(view.run());
  sink(fmt::format("# callgrind format\ncmd: {}\ndesc: {} over: {}\n{}",
                   text::printable(view.metadata(key::program)),
                   view.knows_ranks() ? "Sum" : "Mean", view.scope(),
                   partial.empty() ? "" : "desc: " + partial + '\n'));
  // Without a file callgrind_annotate warns on every line, and it looks for any but this one.
  sink(fmt::format("events: Walltime{}\nsummary: {}fl={}\n", has_energy ? " Energy" : "",
                   costs(all_time, all_energy), "???"));
  sink(functions);
  for (Index edge = 0; edge < profile.edges.size(); ++edge) {
    const auto value = [&](Metric metric, double unit) {
      return units(view, profile.edge_values.at(edge, metric), unit);
    };
    // An overlap can leave an edge with time but no call, whose cost readers would take for self.
    sink(fmt::format(
        "fn=({})\ncfn=({})\ncalls={:.0f} 1\n1 {}", profile.edges[edge].caller + 1,
        profile.edges[edge].callee + 1, std::fmax(value(Metric::calls, 1), 1),
        costs(value(Metric::total, ns_per_unit), value(Metric::energy, microjoules_per_unit))));
  }
}

}  // namespace timing::callgrind
