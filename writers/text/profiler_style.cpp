// The report of mod_profiler. Its tree has the measured call paths.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/indent.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

constexpr std::size_t name_width = 32;
constexpr std::size_t tree_width = 52;
constexpr Order first_use{Sort::first, Stat::mean};

std::string rule(char letter) { return " " + std::string(70, letter) + '\n'; }

std::string top(std::string_view title, const std::string& headings) {
  return fmt::format("{}  {}\n{}{}\n{}", rule('='), title, rule('='), headings, rule('-'));
}

/// The mean of Total_Simulation, or else of the longest timer.
double hundred_percent(const View& view) {
  if (const auto timer = view.profile().find_timer("Total_Simulation")) {
    return view.value(view.timer(*timer, Metric::total), Stat::mean);
  }
  double longest = 0;
  for (const Summary& total : view.profile().timer_values.column(Metric::total)) {
    longest = std::fmax(longest, view.value(total, Stat::mean));
  }
  return longest;
}

std::string flat(const View& view, double whole) {
  const std::vector<Index> timers = select_timers(view, first_use);
  const Labels labels = cut_labels(view, timers, name_width);
  std::string out = top("PERFORMANCE PROFILING REPORT (Wall Time in Seconds)",
                        fmt::format(" {:>{}} {:>9} {:>14} {:>14} {:>14} {:>11}", "Kernel Name",
                                    labels.width, "Calls", "Min", "Max", "Avg", "Avg%"));
  for (const Index timer : timers) {
    const Summary& total = view.timer(timer, Metric::total);
    const double mean = view.value(total, Stat::mean);
    out += fmt::format(
        " {} {:>9} {:>14} {:>14} {:>14} {:>10}\n", pad_left(labels.of_timer[timer], labels.width),
        fixed(view.timer(timer, Metric::calls).max, 0), seconds(total.min, 6),
        seconds(total.max, 6), seconds(mean, 6), fixed(100 * analysis::ratio(mean, whole), 2));
  }
  return out;
}

/// Leaves out a region's call of itself where that is its only callee, and lifts what is below.
std::vector<TreeRow> without_self_calls(const Profile& profile, const std::vector<TreeRow>& tree) {
  std::vector<Index> callees(profile.paths.size());
  for (const Path& path : profile.paths) {
    if (path.parent != no_index) ++callees[path.parent];
  }
  std::vector<Index> depths(profile.paths.size());
  std::vector<TreeRow> shown;
  for (const TreeRow& row : tree) {
    const Index parent = profile.paths[row.row].parent;
    const bool root = parent == no_index;
    const bool hidden = !root && callees[parent] == 1 && profile.paths[parent].timer == row.timer;
    depths[row.row] = root ? 0 : depths[parent] + (hidden ? 0 : 1);
    if (!hidden) shown.push_back({row.row, row.timer, depths[row.row]});
  }
  return shown;
}

std::string nested(const View& view, double whole) {
  const Profile& profile = view.profile();
  const std::vector<TreeRow> tree = without_self_calls(profile, select_tree(view, first_use));
  std::vector<Index> timers;
  timers.reserve(tree.size());
  for (const TreeRow& row : tree) timers.push_back(row.timer);
  const Labels labels = whole_labels(view, timers);
  const auto entry = [](const TreeRow& row, const Labels& from) {
    return tree_indent(row.depth) + "- " + from.of_timer[row.timer];
  };
  // The deeper a row, the less room its name has; each needs enough to differ from all others.
  const Labels least = cut_labels(view, timers, 12);
  std::size_t width = tree_width;
  for (const TreeRow& row : tree) width = std::max(width, display_width(entry(row, least)));

  std::string out =
      top("NESTED PROFILING REPORT (Inclusive Child Time, Avg Across Ranks)",
          fmt::format("  {:{}} {:>9} {:>12} {:>11}", "Region Tree", width, "Calls", "Avg", "Avg%"));
  for (const TreeRow& row : tree) {
    const double mean = view.value(profile.path_values.at(row.row, Metric::total), Stat::mean);
    out +=
        fmt::format("  {} {:>9} {:>12} {:>10}\n", pad_right(cut(entry(row, labels), width), width),
                    fixed(profile.path_values.at(row.row, Metric::calls).max, 0), seconds(mean, 6),
                    fixed(100 * analysis::ratio(mean, whole), 2));
  }
  return out;
}

}  // namespace

std::string profiler_style(const View& view) {
  const double whole = hundred_percent(view);
  const bool with_tree = view.options().nested && !view.profile().paths.empty();
  return flat(view, whole) + (with_tree ? nested(view, whole) : "") + rule('=') +
         cautions(view, "  ");
}

}  // namespace timing::text
