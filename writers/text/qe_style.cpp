// Each clock appears once, with its whole time, under the names of all its callers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/qe.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

constexpr std::string_view margin = "     ";
constexpr std::size_t most_callers = 3;

struct Group {
  enum class Kind { outermost, called, general, parallel };
  Kind kind = Kind::outermost;
  std::vector<Index> callers{};

  bool operator<(const Group& other) const {
    return kind != other.kind ? kind < other.kind : callers < other.callers;
  }
};

std::vector<Group> groups_of_timers(const Profile& profile) {
  std::vector<Group> groups(profile.timers.size());
  for (const Edge& edge : profile.edges) {
    if (edge.caller == edge.callee) continue;
    Group& group = groups[edge.callee];
    group.callers.push_back(edge.caller);
    group.kind = group.callers.size() > most_callers ? Group::Kind::general : Group::Kind::called;
  }
  for (const Path& path : profile.paths) {
    Group& group = groups[path.timer];
    if (path.parent == no_index && !group.callers.empty()) group.kind = Group::Kind::general;
  }
  for (Index timer = 0; timer < groups.size(); ++timer) {
    if (profile.timers[timer].mpi_call) groups[timer].kind = Group::Kind::parallel;
    if (groups[timer].kind != Group::Kind::called) groups[timer].callers.clear();
  }
  return groups;
}

std::string heading(const View& view, const Group& group) {
  if (group.kind == Group::Kind::outermost) return {};
  if (group.kind == Group::Kind::general) return "     General routines\n";
  if (group.kind == Group::Kind::parallel) return "     Parallel routines\n";
  std::vector<std::string> names;
  names.reserve(group.callers.size());
  for (const Index caller : group.callers) names.push_back(printable(view.name(caller)));
  return fmt::format("     Called by {}:\n", join(names, ", "));
}

/// The timer that stands for the whole run: one call on every rank that covers nine tenths of the
/// elapsed time, or of the time in regions. no_index if there is none.
Index total_clock(const View& view) {
  const Profile& profile = view.profile();
  if (profile.timers.empty()) return no_index;
  const bool from_qe = analysis::log_kind(profile) == "qe";
  const Index longest =
      from_qe ? 0 : analysis::largest_rows(profile.timer_values, Metric::total, 1).front();
  const Summary& calls = view.timer(longest, Metric::calls);
  if (from_qe) return calls.known() ? no_index : longest;

  double in_regions = 0;
  for (Index path = 0; path < profile.paths.size(); ++path) {
    if (profile.paths[path].parent != no_index) continue;
    if (profile.timers[profile.paths[path].timer].mpi_call) continue;
    in_regions += profile.path_values.at(path, Metric::total).sum;
  }
  const double whole = std::fmin(in_regions, profile.summarize(Fact::elapsed).sum);
  const Summary& total = view.timer(longest, Metric::total);
  const bool everywhere = total.ranks == 0 || total.ranks == view.ranks();
  const bool covers = everywhere && total.sum >= 0.9 * whole && !profile.timers[longest].mpi_call;
  return covers && calls.max <= 1 ? longest : no_index;
}

class Clocks {
 public:
  Clocks(const View& view, const std::vector<Index>& timers)
      : view_(view),
        labels_(cut_labels(view, timers, qe_label_width)),
        stat_(view.options().stat.value_or(Stat::max)),
        cpu_divisor_(view.options().cpu_per_thread ? view.threads() : 1) {}

  std::string title() const {
    const char* const stat = stat_ == Stat::min    ? "minimum over "
                             : stat_ == Stat::mean ? "mean over "
                                                   : "maximum over ";
    std::string line =
        fmt::format("{}Clocks: {}{}", margin, view_.ranks() == 1 ? "" : stat, view_.scope());
    const auto totals = view_.profile().timer_values.column(Metric::total);
    const auto absent = [&](const Summary& total) {
      return total.ranks > 0 && total.ranks < view_.ranks();
    };
    if (stat_ != Stat::max && std::any_of(totals.begin(), totals.end(), absent)) {
      line += ", counting only those that ran each clock";
    }
    if (view_.options().cpu_per_thread) {
      line += "; processor time divided by " + counted(cpu_divisor_, "thread");
    }
    return line + '\n';
  }

  std::string ordinary(Index timer) const {
    std::string lines =
        qe_clock_line(labels_.of_timer[timer], cpu(timer), seconds_of(timer, Metric::total),
                      value(timer, Metric::calls), labels_.width);
    if (!view_.timer(timer, Metric::gpu).known()) return lines;
    return lines + qe_gpu_line(seconds_of(timer, Metric::gpu), value(timer, Metric::gpu_calls),
                               labels_.width);
  }

  std::string total(Index timer) const {
    const std::string& label = labels_.of_timer[timer];
    std::string lines = qe_first_clock_line(label, cpu(timer), seconds_of(timer, Metric::total),
                                            view_.options().plain_seconds, labels_.width);
    if (!view_.timer(timer, Metric::gpu).known()) return lines;
    return lines + qe_first_gpu_line(label, seconds_of(timer, Metric::gpu), labels_.width);
  }

  /// In place of a total clock. CPU time is measured in regions only.
  std::string elapsed() const {
    const double wall = view_.value(view_.profile().summarize(Fact::elapsed), stat_);
    if (std::isnan(wall)) return {};
    return qe_first_clock_line("(elapsed)", not_known, to_seconds(wall),
                               view_.options().plain_seconds, labels_.width);
  }

 private:
  double value(Index timer, Metric metric) const {
    return view_.value(view_.timer(timer, metric), stat_);
  }
  double seconds_of(Index timer, Metric metric) const { return to_seconds(value(timer, metric)); }
  double cpu(Index timer) const { return seconds_of(timer, Metric::cpu) / cpu_divisor_; }

  const View& view_;
  Labels labels_;
  Stat stat_;
  int cpu_divisor_;
};

}  // namespace

std::string qe_style(const View& view) {
  const Index total = total_clock(view);
  std::vector<Index> timers = select_timers(view, {Sort::first, Stat::max});
  std::erase(timers, total);
  const std::vector<Group> group_of = groups_of_timers(view.profile());
  std::map<Group, std::vector<Index>> groups;
  for (const Index timer : timers) groups[group_of[timer]].push_back(timer);

  if (total != no_index) timers.push_back(total);
  const Clocks clocks(view, timers);
  std::erase_if(timers, [&](Index timer) { return !view.profile().cpu_is_estimated(timer); });

  // Parsers take the last clock in an output as the total, so nothing may follow it.
  std::string out = '\n' + clocks.title() + cautions(view, margin) +
                    listing(view, "     CPU time is estimated for", timers) + '\n';
  for (const auto& [group, members] : groups) {
    out += heading(view, group);
    for (const Index timer : members) out += clocks.ordinary(timer);
    out += '\n';
  }
  return out + (total == no_index ? clocks.elapsed() : clocks.total(total));
}

}  // namespace timing::text
