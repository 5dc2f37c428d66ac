#include "writers/text/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "writers/analysis/run.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

/// The slowest rank is a fifth above the mean, and that is over a hundredth of the run.
bool stands_out(const View& view, const Summary& total, double run_ns) {
  const double excess = total.max - view.mean_all(total);
  return excess > 0.2 * view.mean_all(total) && excess > 0.01 * run_ns;
}

template <class Test>
bool any_total(const Table<Summary>& values, Test test) {
  const auto totals = values.column(Metric::total);
  return std::any_of(totals.begin(), totals.end(), test);
}

void add_totals(std::vector<Field>& fields, const View& view, const Table<Summary>& values) {
  const int decimals = second_decimals(view.profile());
  const auto add = [&](const char* heading, auto cell) {
    fields.push_back({heading, [&values, cell](Index row) -> Cell {
                        return cell(values.at(row, Metric::total));
                      }});
  };
  if (view.ranks() == 1) {
    add("Total", [=](const Summary& total) { return seconds(total.max, decimals); });
    return;
  }
  if (any_total(values, [](const Summary& total) { return total.ranks > 0; })) {
    add("Min", [=](const Summary& total) { return seconds(total.min, decimals); });
  }
  add("Mean", [&view, decimals](const Summary& total) {
    return seconds(view.value(total, Stat::mean), decimals);
  });
  add("Max", [&view, decimals, run = analysis::run_ns(view.profile())](const Summary& total) {
    return Cell(seconds(total.max, decimals),
                stands_out(view, total, run) ? Colour::red : Colour::none);
  });
  if (any_total(values, [](const Summary& total) { return total.max_rank != no_rank; })) {
    add("At rank", [](const Summary& total) {
      return total.max_rank == no_rank ? "-" : std::to_string(total.max_rank);
    });
  }
  if (any_total(values,
                [&](auto& total) { return total.ranks > 0 && total.ranks < view.ranks(); })) {
    add("Ranks", [ranks = view.ranks()](const Summary& total) {
      return fmt::format("{}/{}", total.ranks, ranks);
    });
    add("Mean all", [&view, decimals](const Summary& total) {
      return seconds(view.mean_all(total), decimals);
    });
  }
}

}  // namespace

int second_decimals(const Profile& profile) {
  const double longest = analysis::longest_timer_ns(profile);
  return to_seconds(longest) >= 1e4 ? 1 : decimals_for(longest);
}

std::vector<Field> time_fields(const View& view, const Table<Summary>& values, Metric share) {
  const Profile& profile = view.profile();
  const int decimals = second_decimals(profile);
  const Stat stat = view.options().stat.value_or(Stat::mean);
  std::vector<Field> fields;
  fields.push_back({"Calls", [&view, &values](Index row) {
                      return count(view.value(values.at(row, Metric::calls),
                                              view.options().stat.value_or(Stat::max)));
                    }});
  if (measured(values, Metric::total)) add_totals(fields, view, values);

  const auto add_time = [&](const char* heading, Metric metric) {
    if (!measured(values, metric)) return;
    fields.push_back({heading, [&view, &values, metric, stat, decimals](Index row) {
                        const bool estimate =
                            metric == Metric::cpu && view.profile().cpu_is_estimated(row);
                        return (estimate ? "~" : "") +
                               seconds(view.value(values.at(row, metric), stat), decimals);
                      }});
  };
  add_time("Self", Metric::self);
  fields.push_back({"Share", [&values, share, whole = view.all_time()](Index row) {
                      return percent(analysis::ratio(values.at(row, share).sum, whole));
                    }});
  add_time("MPI", Metric::mpi);
  if (&values == &profile.timer_values) add_time("CPU", Metric::cpu);
  return fields;
}

std::string field_legend(const View& view, const std::vector<Field>& fields, Metric share) {
  const auto among = [&](std::initializer_list<std::string_view> headings) {
    std::vector<std::string> shown;
    for (const Field& field : fields) {
      if (std::count(headings.begin(), headings.end(), field.heading) > 0) {
        shown.push_back(field.heading);
      }
    }
    return join(shown, ", ");
  };
  const bool several = view.ranks() > 1;
  const bool from_table = view.profile().rank_info.empty();
  std::vector<std::string> times{among({"Total", "Min", "Mean", "Max"})};
  times[0] += times[0].empty() ? "Times are seconds" : ": seconds with callees";
  times[0] += !several     ? "."
              : from_table ? ", over all ranks."
                           : ", over the ranks that ran the timer.";
  if (!among({"Self"}).empty()) times.emplace_back("Self: without callees.");

  std::vector<std::string> parts{share == Metric::self ? "Share: Self as a part of all time."
                                                       : "Share: of all time, with callees."};
  const auto stat = view.options().stat;
  const auto name = [&](Stat own) { return stat_names()[static_cast<int>(stat.value_or(own))]; };
  const std::string others = among({"Self", "MPI", "CPU"});
  if (several) parts.push_back(fmt::format("Calls: {}.", name(Stat::max)));
  if (several && !others.empty()) {
    parts.push_back(fmt::format("{}: {}.", others, name(Stat::mean)));
  }
  if (!among({"Mean all"}).empty()) parts.emplace_back("Mean all: over all ranks.");
  std::string out = join(times, " ") + '\n' + join(parts, " ") + '\n';
  if (view.profile().summarize(Fact::threads).max > 1) {
    out += "On each rank, a time is its slowest thread's, and calls are summed over threads.\n";
  }
  return out;
}

Columns tabulate(const std::string& heading, std::vector<Cell> labels,
                 const std::vector<Index>& rows, const std::vector<Field>& fields) {
  std::vector<Column> columns{{heading, Align::left}};
  for (const Field& field : fields) columns.push_back({field.heading});
  Columns table(columns);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    std::vector<Cell> cells;
    cells.reserve(columns.size());
    cells.push_back(at < labels.size() ? std::move(labels[at]) : "");
    for (const Field& field : fields) cells.push_back(field.cell(rows[at]));
    table.add(std::move(cells));
  }
  return table;
}

}  // namespace timing::text
