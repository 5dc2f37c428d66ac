#include "writers/text/scaling_report.hpp"

#include <fmt/format.h>

#include "writers/analysis/imbalance.hpp"
#include "writers/analysis/run.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

using analysis::Comparison;
using analysis::Scaling;
using analysis::ScalingPoint;

Cell efficiency_cell(double efficiency) {
  return {percent(efficiency),
          efficiency < analysis::least_efficiency ? Colour::red : Colour::none};
}

std::string core_hours(const Scaling& scaling, double hours) {
  const double base = scaling.run.front().core_hours;
  return fixed(hours, base >= 100 ? 1 : base >= 0.1 ? 3 : 6);
}

std::string points_table(const Comparison& runs, const Scaling& scaling, std::string_view subject,
                         const std::vector<ScalingPoint>& points, bool colour) {
  const bool has_pop = std::any_of(points.begin(), points.end(),
                                   [](const ScalingPoint& point) { return point.pop.has_value(); });
  std::vector<Column> columns{{"Run", Align::left}, {"Cores"},      {"Seconds"},
                              {"Speed-up"},         {"Efficiency"}, {"Core-hours"}};
  if (has_pop) columns.insert(columns.end(), {{"Load bal."}, {"Comm."}, {"Parallel"}});
  NamedRows table(std::move(columns));
  const int decimals = decimals_for(points.front().time_ns);
  for (std::size_t at = 0; at < points.size(); ++at) {
    const ScalingPoint& point = points[at];
    std::vector<Cell> cells{
        runs.label(scaling.runs[at]),      count(scaling.cores[at]),
        seconds(point.time_ns, decimals),  fixed(point.speedup, 2),
        efficiency_cell(point.efficiency), core_hours(scaling, point.core_hours)};
    if (has_pop) {
      const auto pop = point.pop.value_or(analysis::Efficiency{});
      cells.insert(cells.end(), {percent(pop.load_balance()), percent(pop.communication()),
                                 percent(pop.parallel())});
    }
    table.add(std::move(cells));
  }
  std::string out =
      paragraph(fmt::format("{} scaling of {}, from {}", scaling.weak ? "Weak" : "Strong", subject,
                            counted(scaling.cores.front(), "core")));
  for (const std::string& note : runs.notes()) out += paragraph(printable(note), "Note: ");
  return out + '\n' + table.render(colour);
}

std::string timers_table(const Comparison& runs, const Scaling& scaling, std::size_t top,
                         bool colour) {
  std::vector<Column> columns{{"Timer", Align::left}, {"Seconds"}, {"Speed-up"}, {"Core-hours"}};
  for (std::size_t at = 1; at < scaling.cores.size(); ++at) {
    columns.push_back({"@" + count(scaling.cores[at])});
  }
  NamedRows table(std::move(columns));
  const int decimals = decimals_for(scaling.run.back().time_ns);
  for (const auto& [timer, points] : scaling.timers) {
    if (table.size() == top) break;
    const ScalingPoint& last = points.back();
    std::vector<Cell> cells{runs.timers().timers[timer].name, seconds(last.time_ns, decimals),
                            fixed(last.speedup, 2), core_hours(scaling, last.core_hours)};
    for (std::size_t at = 1; at < points.size(); ++at) {
      cells.push_back(efficiency_cell(points[at].efficiency));
    }
    table.add(std::move(cells));
  }
  return fmt::format("\nTotal time of {} on {}, and efficiency at each number of cores\n",
                     runs.rank_zero_only() ? "rank 0" : "the slowest rank",
                     counted(scaling.cores.back(), "core")) +
         table.render(colour) + rows_left_out(top, scaling.timers.size(), "timer");
}

}  // namespace

std::vector<std::string> scaling_findings(const Comparison& runs, const Scaling& scaling) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> out;
  double largest_loss = 0;
  for (const analysis::Bottleneck& found : scaling.bottlenecks)
    largest_loss = std::max(largest_loss, found.lost_ns);
  for (const analysis::Bottleneck& found : scaling.bottlenecks) {
    if (out.size() >= most_named && found.lost_ns < largest_loss) continue;
    if (out.size() > most_named) break;
    const Timer& timer = runs.timers().timers[found.timer];
    out.push_back(fmt::format(
        "{}{} stops scaling at {}, where its {} time is {} efficient. On {} it loses {}, {} of the "
        "run.",
        in_quotes(timer.name), analysis::is_waiting(timer) ? " (communication or waiting)" : "",
        counted(scaling.cores[found.point], "core"), runs.all_have_self_time() ? "self" : "total",
        percent(found.efficiency, 0), counted(scaling.cores.back(), "core"),
        duration(found.lost_ns),
        percent(analysis::ratio(found.lost_ns, scaling.run.back().time_ns), 0)));
  }
  if (out.empty()) {
    out.push_back(fmt::format("No timer that matters is under {} efficiency on {}.",
                              percent(analysis::least_efficiency, 0),
                              counted(scaling.cores.back(), "core")));
  }
  return out;
}

std::string scaling_report(const Comparison& runs, const Scaling& scaling, std::size_t top,
                           bool colour) {
  std::string out = points_table(runs, scaling, "the run", scaling.run, colour) +
                    timers_table(runs, scaling, top, colour) + "\nFindings\n";
  for (const std::string& finding : scaling_findings(runs, scaling))
    out += paragraph(finding, "- ");
  return out;
}

std::string timer_scaling_report(const Comparison& runs, const Scaling& scaling, Index timer,
                                 bool colour) {
  const auto row = std::find_if(scaling.timers.begin(), scaling.timers.end(),
                                [&](const auto& other) { return other.timer == timer; });
  return points_table(runs, scaling, in_quotes(runs.timers().timers[timer].name), row->points,
                      colour);
}

}  // namespace timing::text
