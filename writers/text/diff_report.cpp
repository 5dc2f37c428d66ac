#include "writers/text/diff_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

using analysis::Change;
using analysis::Diff;
using analysis::DiffRow;
using analysis::Presence;

int decimals_of(const Diff& diff) {
  double largest = not_known;
  for (const DiffRow& row : diff.rows) {
    largest = std::fmax(largest, std::fmax(row.total.before, row.total.after));
  }
  return decimals_for(largest);
}

const char* noun_of(const Diff& diff) { return diff.options.by_path ? "path" : "timer"; }
Column name_column(const Diff& diff) {
  return {diff.options.by_path ? "Path" : "Timer", Align::left};
}

/// Coloured if it is over 5%, and outside the spread of the baselines.
Cell difference_cell(const Change& time, int decimals) {
  const bool clear = std::abs(time.difference()) > std::max(0.05 * time.before, 3 * time.spread);
  const Colour colour = time.difference() > 0 ? Colour::red : Colour::green;
  return {with_sign(seconds(time.difference(), decimals)), clear ? colour : Colour::none};
}

std::string heading(const analysis::Comparison& runs, const Diff& diff) {
  std::vector<std::string> baselines;
  for (std::size_t run = 0; run + 1 < runs.size(); ++run) {
    baselines.push_back(printable(runs.label(run)));
  }
  const int decimals = decimals_for(diff.run.after);
  std::string out =
      paragraph((baselines.size() > 1 ? "the mean of " : "") + join(baselines, ", "), "Old: ") +
      paragraph(printable(runs.label(runs.size() - 1)), "New: ");
  out += fmt::format("{}: {} s -> {} s, {} s, {}\n", runs.has_log() ? "Longest timer" : "Run",
                     seconds(diff.run.before, decimals), seconds(diff.run.after, decimals),
                     with_sign(seconds(diff.run.difference(), decimals)),
                     with_sign(percent(diff.run.relative())));
  for (const std::string& note : runs.notes()) out += paragraph(printable(note), "Note: ");
  return out;
}

std::string metadata_table(const Diff& diff) {
  if (diff.metadata.empty()) return {};
  std::string out = "\nMetadata that differs\n";
  for (const auto& [key, before, after] : diff.metadata) {
    out += paragraph(printable(fmt::format("{}: {} -> {}", key, before.value_or("(not set)"),
                                           after.value_or("(not set)"))),
                     "  ");
  }
  return out;
}

std::string changed_table(const analysis::Comparison& runs, const Diff& diff, std::size_t top,
                          bool colour) {
  const bool has_spread = runs.size() > 2;
  const bool has_self = runs.all_have_self_time();
  std::vector<Column> columns{name_column(diff), {"Old"}, {"New"}, {"Change"}, {"%"}};
  if (has_spread) columns.push_back({"Old stddev"});
  if (has_self) columns.push_back({"Self change"});
  columns.push_back({"Calls"});

  NamedRows table(std::move(columns));
  const int decimals = decimals_of(diff);
  std::size_t all = 0;
  for (const DiffRow& row : diff.rows) {
    if (row.presence != Presence::both || ++all > top) continue;
    std::vector<Cell> cells{row_name(diff, row), seconds(row.total.before, decimals),
                            seconds(row.total.after, decimals),
                            difference_cell(row.total, decimals),
                            with_sign(percent(row.total.relative()))};
    if (has_spread) cells.emplace_back(seconds(row.total.spread, decimals));
    if (has_self) cells.push_back(difference_cell(row.self, decimals));
    cells.emplace_back(count(row.calls.before) == count(row.calls.after)
                           ? count(row.calls.after)
                           : count(row.calls.before) + " -> " + count(row.calls.after));
    table.add(std::move(cells));
  }
  if (all == 0) return fmt::format("\nThe runs have no {} in common.\n", noun_of(diff));
  const char* const statistic = diff.options.mean ? "mean over ranks" : "maximum over ranks";
  return fmt::format("\nTotal seconds, {}; the largest change in {} time first\n",
                     runs.rank_zero_only() ? "on rank 0" : statistic, has_self ? "self" : "total") +
         table.render(colour) + rows_left_out(top, all, noun_of(diff));
}

std::string one_sided_table(const Diff& diff, Presence presence, std::string_view title,
                            std::size_t top) {
  NamedRows table({name_column(diff), {"Total"}, {"Self"}, {"Calls"}});
  const int decimals = decimals_of(diff);
  std::size_t all = 0;
  for (const DiffRow& row : diff.rows) {
    if (row.presence != presence || ++all > top) continue;
    const auto side = std::isnan(row.total.after) ? &Change::before : &Change::after;
    table.add({row_name(diff, row), seconds(row.total.*side, decimals),
               seconds(row.self.*side, decimals), count(row.calls.*side)});
  }
  if (all == 0) return {};
  return fmt::format("\n{}\n", title) + table.render() + rows_left_out(top, all, noun_of(diff));
}

}  // namespace

std::string row_name(const Diff& diff, const DiffRow& row) {
  return diff.options.by_path ? path_name(diff.shape, row.row) : diff.timer_of(row).name;
}

std::string diff_report(const analysis::Comparison& runs, const Diff& diff, std::size_t top,
                        bool colour) {
  return heading(runs, diff) + metadata_table(diff) + changed_table(runs, diff, top, colour) +
         one_sided_table(diff, Presence::added, "New: only in the new run", top) +
         one_sided_table(diff, Presence::vanished, "Vanished: only in the old run", top) +
         one_sided_table(diff, Presence::unlisted_before,
                         "Not in the old log, which may have left them out", top) +
         one_sided_table(diff, Presence::unlisted_after,
                         "Not in the new log, which may have left them out", top) +
         one_sided_table(diff, Presence::ambiguous, "Cut names that fit several timers", top);
}

std::string gate_report(const Diff& diff, const analysis::Gate& gate,
                        const std::vector<analysis::Regression>& regressions, bool colour) {
  const std::string growth = fmt::format("{:g}%", 100 * gate.growth);
  if (regressions.empty()) {
    return fmt::format("\n{}: nothing that matters grew by more than {}.\n",
                       paint("Gate passed", Colour::green, colour), growth);
  }
  NamedRows table({name_column(diff), {"Old"}, {"Limit"}, {"New"}, {"%"}});
  const int decimals = decimals_of(diff);
  for (const auto& [row, time, limit_ns] : regressions) {
    table.add({row ? row_name(diff, *row) : "(whole run)", seconds(time.before, decimals),
               seconds(limit_ns, decimals), seconds(time.after, decimals),
               with_sign(percent(time.relative()))});
  }
  return fmt::format("\n{}: these grew by more than {}.\n",
                     paint("Gate failed", Colour::red, colour), growth) +
         table.render();
}

}  // namespace timing::text
