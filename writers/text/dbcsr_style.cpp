#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

constexpr std::size_t name_width = 30;
/// Nanoseconds to seconds, and microjoules to kilojoules.
constexpr double unit = 1e9;

struct Quantity {
  const char* title;
  const char* word;
  Metric self;
  Metric total;
};
constexpr Quantity time_table{"T I M I N G", "TIME", Metric::self, Metric::total};
constexpr Quantity energy_table{"E N E R G Y", "ENER", Metric::energy_self, Metric::energy};

/// DBCSR collects names from the highest rank down, and its sort leaves ties in reverse.
std::vector<Index> in_tie_order(const Profile& profile) {
  std::vector<Index> timers = first_indices(profile.timers.size());
  std::stable_sort(timers.begin(), timers.end(), [&](Index left, Index right) {
    const Use& ours = profile.timers[left].last;
    const Use& theirs = profile.timers[right].last;
    return ours.rank != theirs.rank ? ours.rank < theirs.rank : ours.position > theirs.position;
  });
  return timers;
}

double average_stack_depth(const View& view, Index timer) {
  const Summary& depths = view.timer(timer, Metric::depth_sum);
  const Summary& calls = view.timer(timer, Metric::calls);
  // A log has the depth only beside the largest count.
  return std::isnan(depths.sum) ? depths.max / std::fmax(calls.max, 1)
                                : depths.sum / std::fmax(calls.sum, 1);
}

std::string frame(const Quantity& quantity, std::size_t width, bool max_rank) {
  const std::size_t inner = width + 47;
  const std::string rule = " " + std::string(inner + 2, '-') + '\n';
  const std::string side = fmt::format(" -{:{}}-\n", "", inner);
  return '\n' + rule + side + fmt::format(" -{:32}{:{}}-\n", "", quantity.title, inner - 32) +
         side + rule +
         fmt::format(" {:{}}   CALLS  ASD         SELF {}        TOTAL {}{}\n", "SUBROUTINE", width,
                     quantity.word, quantity.word, max_rank ? " MAXRANK" : "") +
         fmt::format(" {:{}} MAXIMUM       AVERAGE  MAXIMUM  AVERAGE  MAXIMUM\n", "", width);
}

std::string table(const View& view, const Quantity& quantity) {
  const Options& options = view.options();
  // An imported table may have been sorted by self time, and keeps its order.
  const bool as_read = analysis::log_kind(view.run()) == "dbcsr" && !options.stat;
  const Sort sort = options.sort.value_or(as_read ? Sort::first : Sort::total);
  const Metric ranking = ranking_metric(view.profile().timer_values, sort);
  const Metric cost = ranking == Metric::self ? quantity.self : quantity.total;
  const Metric key = ranking == Metric::calls ? ranking : cost;
  const std::vector<Index> all = in_tie_order(view.profile());
  std::vector<Index> timers = select_rows(view, all, sort, [&](Index at) {
    return view.value(view.timer(all[at], key), options.stat.value_or(Stat::max));
  });
  for (Index& timer : timers) timer = all[timer];

  double largest = 0;
  bool max_rank = false;
  for (const Index timer : all) {
    largest = std::fmax(largest, view.timer(timer, cost).max / unit);
    max_rank |= options.max_rank && view.timer(timer, quantity.self).max_rank != no_rank;
  }
  const int decimals = largest >= 1e6 ? 0 : largest >= 1e5 ? 1 : largest >= 1e4 ? 2 : 3;
  const auto number = [&](double value) {
    return fixed(value / unit, decimals) + (decimals == 0 && std::isfinite(value) ? "." : "");
  };

  const Labels labels = cut_labels(view, timers, name_width, Blanks::underscore);
  std::string out = frame(quantity, labels.width, max_rank);
  for (const Index timer : timers) {
    const Summary& self = view.timer(timer, quantity.self);
    const Summary& total = view.timer(timer, quantity.total);
    out += fmt::format(" {} {:>7} {:>4} {:>8} {:>8} {:>8} {:>8}",
                       pad_right(labels.of_timer[timer], labels.width),
                       fixed(view.timer(timer, Metric::calls).max, 0),
                       fixed(average_stack_depth(view, timer), 1), number(view.mean_all(self)),
                       number(self.max), number(view.mean_all(total)), number(total.max));
    if (max_rank) {
      out += fmt::format(" {:>7}", self.max_rank == no_rank ? "-" : std::to_string(self.max_rank));
    }
    out += '\n';
  }
  return out + " " + std::string(labels.width + 49, '-') + "\n\n";
}

/// The released versions of CP2K's diff_cp2k.py look for the table only after these two words.
std::string cp2k_heading(const View& view) {
  const std::string_view program = view.metadata(key::program);
  if (!program.starts_with("cp2k") || !analysis::log_kind(view.run()).empty()) return {};
  return fmt::format(" Timings of {}, without its DBCSR STATISTICS\n", printable(program));
}

}  // namespace

std::string dbcsr_style(const View& view) {
  const bool has_energy = measured(view.profile().timer_values, Metric::energy);
  return cp2k_heading(view) + (has_energy ? table(view, energy_table) : "") +
         table(view, time_table) + cautions(view, " ");
}

}  // namespace timing::text
