#include "writers/text/ranks_report.hpp"

#include <fmt/format.h>

#include "writers/analysis/distribution.hpp"
#include "writers/analysis/efficiency.hpp"
#include "writers/analysis/run.hpp"
#include "writers/text/closing_sections.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

using analysis::Role;

/// Says so if the statistics do not cover the whole job.
std::string coverage(const Profile& profile) {
  const std::int32_t covered = analysis::ranks_covered(profile);
  std::string text = counted(profile.ranks, "rank");
  if (!analysis::knows_rank_count(profile)) text = "all ranks";
  if (covered < profile.ranks) text = fmt::format("{} of {}", count(covered), text);
  return profile.complete() ? text : text + " of a partial job";
}

std::string imbalance_table(const Profile& profile, const std::vector<analysis::Imbalance>& timers,
                            std::size_t top, bool colour) {
  const double run_ns = analysis::run_ns(profile);
  const int decimals = decimals_for(run_ns);
  NamedRows table({{"Timer", Align::left},
                   {"Cost"},
                   {"Of run"},
                   {"Ranks"},
                   {"Min"},
                   {"Mean of all"},
                   {"Max"},
                   {"Max on rank", Align::left}});
  std::size_t work_rows = 0;
  std::size_t waiting_rows = 0;
  for (const analysis::Imbalance& timer : timers) {
    const bool works = timer.role == Role::work;
    if (works ? ++work_rows > top : ++waiting_rows > top / 4 + 1) continue;
    const double share = works ? analysis::ratio(timer.cost_ns(), run_ns) : not_known;
    const Cell cost =
        works ? Cell(seconds(timer.cost_ns(), decimals), share >= 0.05 ? Colour::red : Colour::none)
              : Cell(timer.role == Role::waiting ? "waiting" : "waiting?", Colour::dim);
    table.add({profile.timers[timer.timer].name, cost, percent(share),
               count(timer.time.ranks > 0 ? timer.time.ranks : not_known),
               seconds(timer.time.min, decimals), seconds(timer.mean_ns, decimals),
               seconds(timer.time.max, decimals), rank_and_host(profile, timer.time.max_rank)});
  }
  return table.render(colour) + rows_left_out(table.size(), timers.size(), "timer");
}

/// Writes values of one metric, with the same decimals.
struct Scale {
  bool is_time = true;
  int decimals = 0;
  std::string operator()(double value) const {
    return is_time ? seconds(value, decimals) : count(value);
  }
};

std::string histogram_table(std::span<const analysis::RankValue> values, const Scale& scale) {
  constexpr int longest_bar = 50;
  const double range = values.front().value - values.back().value;
  const auto bins = analysis::histogram(
      values, static_cast<std::size_t>(std::min({10.0, range, 2.0 * std::ssize(values)})));
  std::int64_t most = 1;
  for (const auto& bin : bins) most = std::max<std::int64_t>(most, bin.ranks);
  Columns table({{"From"}, {"To"}, {"Ranks"}, {"", Align::left}});
  for (const auto& bin : bins) {
    const std::int64_t bar = (std::int64_t{bin.ranks} * longest_bar + most - 1) / most;
    table.add({scale(bin.from), scale(bin.to), count(bin.ranks), std::string(bar, '#')});
  }
  return table.render();
}

std::string slowest_table(const Profile& profile, std::span<const analysis::RankValue> values,
                          const Scale& scale, std::size_t top) {
  const double median = analysis::median(values);
  Columns table(
      {{"Rank"}, {"Host", Align::left}, {scale.is_time ? "Seconds" : "Calls"}, {"x median"}});
  for (const auto& [rank, value] : values.first(std::min(top, values.size()))) {
    table.add({std::to_string(rank), std::string(analysis::host_of(profile, rank)), scale(value),
               fixed(analysis::ratio(value, median), 2)});
  }
  return table.render() + rows_left_out(top, values.size(), "rank");
}

}  // namespace

std::string imbalance_report(const Result& result, std::size_t top, bool colour) {
  const Profile& profile = result.profile();
  if (analysis::has_rank_zero_only(profile)) {
    return "This log has the times of rank 0 only, so its imbalance is not known.\n";
  }
  const auto timers = analysis::imbalances(profile);
  if (std::all_of(timers.begin(), timers.end(),
                  [](const auto& timer) { return std::isnan(timer.cost_ns()); })) {
    return "This run has no timer with a known wall time.\n";
  }
  std::string out = paragraph(
      fmt::format("Imbalance of {} time over {}, in seconds. Cost is the maximum less the mean.",
                  info(analysis::finest_time(profile)).name, coverage(profile)));
  out += '\n' + imbalance_table(profile, timers, top, colour) + efficiency_section(profile, top);

  std::vector<std::string> sentences = imbalance_findings(profile, timers);
  if (const auto hosts = slow_host_finding(result, timers)) sentences.push_back(*hosts);
  if (sentences.empty()) {
    if (std::isnan(analysis::run_ns(profile))) return out;
    sentences.emplace_back("No timer's imbalance costs as much as 2% of the run.");
  }
  out += "\nFindings\n";
  for (const std::string& sentence : sentences) out += paragraph(sentence, "- ");
  return out;
}

std::string distribution_report(const Result& result, Index timer, std::optional<Metric> metric,
                                std::size_t top) {
  const Profile& profile = result.profile();
  const MetricInfo& shown = info(metric.value_or(analysis::most_uneven_time(profile, timer)));
  const bool is_time = shown.unit == "ns";
  const std::string what = fmt::format("{}{}", shown.name, is_time ? " time" : "");
  const std::string name = in_quotes(profile.timers[timer].name);
  const auto values = analysis::timer_by_rank(result, timer, shown.metric);
  if (values.empty())
    throw Error(fmt::format("this run has no {} of {} for each rank", what, name));

  const Summary& all = profile.timer_values.at(timer, shown.metric);
  const Scale scale{is_time, decimals_for(all.max - all.min > 0 ? all.max - all.min : all.max)};
  const bool everywhere = all.ranks == analysis::ranks_covered(profile);
  std::string out = paragraph(fmt::format("{}: {} on {}{}{}", name, what,
                                          everywhere ? "" : count(all.ranks) + " of ",
                                          coverage(profile), is_time ? ", in seconds" : ""));
  out += paragraph(fmt::format("Min {} on rank {}, median {}, mean {}, max {} on rank {}",
                               scale(all.min), all.min_rank, scale(analysis::median(values)),
                               scale(all.mean()), scale(all.max), all.max_rank));
  if (const auto pop = analysis::region_efficiency(profile, timer)) {
    out += fmt::format("Load balance {}, communication efficiency {}, parallel efficiency {}\n",
                       percent(pop->load_balance()), percent(pop->communication()),
                       percent(pop->parallel()));
  }
  out += '\n' + histogram_table(values, scale) + '\n' + slowest_table(profile, values, scale, top);

  const auto timers = analysis::imbalances(profile);
  const Role role = std::find_if(timers.begin(), timers.end(), [&](const auto& other) {
                      return other.timer == timer;
                    })->role;
  if (!is_time || values.size() == 1) return out;
  if (role != Role::work || shown.metric == Metric::mpi) {
    return out + '\n' +
           paragraph(fmt::format("This {} waiting: the ranks with most of it are not the slow "
                                 "ones. Rank {} waits least.",
                                 role == Role::probably_waiting ? "looks like" : "is",
                                 rank_and_host(profile, all.min_rank)));
  }
  const auto hosts = slow_host_finding(profile, values, what);
  return hosts ? out + '\n' + paragraph(*hosts) : out;
}

}  // namespace timing::text
