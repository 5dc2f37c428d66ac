#include "writers/text/closing_sections.hpp"

#include <fmt/format.h>

#include "writers/analysis/efficiency.hpp"
#include "writers/analysis/run.hpp"
#include "writers/analysis/steps.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

constexpr std::size_t closing_regions = 8;
constexpr const char* whole_run = "(whole run)";

std::string steps_section(const Profile& profile) {
  const auto all = analysis::step_series(profile);
  if (all.empty()) return {};
  const analysis::StepSeries& run = all.front();
  std::string text = "Steps: " + count(run.startup_steps + run.steady_steps);
  if (const Summary steps = profile.summarize(Fact::steps); steps.min < steps.max) {
    text += fmt::format(" (only {} on rank {})", count(steps.min), steps.min_rank);
  }
  if (run.startup_steps > 0) {
    text += fmt::format(". Start-up: {}, {}", counted(run.startup_steps, "step"),
                        duration(run.startup_ns));
  }
  text += fmt::format(". Steady state: {} a step.", duration(run.steady_ns));

  NamedRows table({{"Region", Align::left},
                   {"Start-up s"},
                   {"Steady s/step"},
                   {"First quarter"},
                   {"Last quarter"},
                   {"Drift"}});
  const int decimals = run.steady_ns < ns_per_second ? 6 : 3;
  for (const analysis::StepSeries& series : all) {
    if (table.size() > closing_regions) break;
    table.add({series.timer == no_index ? whole_run : profile.timers[series.timer].name,
               seconds(series.startup_ns), seconds(series.steady_ns, decimals),
               seconds(series.early_ns, decimals), seconds(series.late_ns, decimals),
               with_sign(percent(series.drift()))});
  }
  return '\n' + paragraph(text) + table.render();
}

std::string findings_section(const Profile& profile) {
  std::string out;
  for (const std::string& finding : findings(profile)) out += paragraph(finding, "- ");
  return out.empty() ? out : "\nFindings\n" + out;
}

}  // namespace

std::string efficiency_section(const Profile& profile, std::size_t most_regions) {
  const auto run = analysis::run_efficiency(profile);
  if (!run) return {};
  NamedRows table({{"Region", Align::left},
                   {"Useful s"},
                   {"Useful max"},
                   {"Rank"},
                   {"MPI s"},
                   {"Load balance"},
                   {"Communication"},
                   {"Parallel"}});
  const int decimals = decimals_for(run->elapsed_ns);
  const auto add = [&](const std::string& name, const analysis::Efficiency& row) {
    table.add({name, seconds(row.useful.mean(), decimals), seconds(row.useful.max, decimals),
               std::to_string(row.useful.max_rank), seconds(row.mpi.mean(), decimals),
               percent(row.load_balance()), percent(row.communication()), percent(row.parallel())});
  };
  add(whole_run, *run);
  for (const Index timer : analysis::largest_rows(profile.timer_values, Metric::total, SIZE_MAX)) {
    if (table.size() > most_regions) break;
    if (const auto region = analysis::region_efficiency(profile, timer)) {
      add(profile.timers[timer].name, *region);
    }
  }
  return "\nEfficiency: mean time outside and inside MPI calls, and the POP metrics\n" +
         table.render();
}

std::string closing_sections(const Profile& profile) {
  return efficiency_section(profile, closing_regions) + steps_section(profile) +
         findings_section(profile);
}

}  // namespace timing::text
