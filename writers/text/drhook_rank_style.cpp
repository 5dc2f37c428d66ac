// One rank's drhook.prof file, with a row for each timer and thread.
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <ctime>

#include "writers/analysis/run.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/drhook_metrics.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

using analysis::ratio;

double real(std::int64_t value) {
  return value == unknown ? not_known : static_cast<double>(value);
}

struct Row {
  const ThreadRows* thread;
  Index row;

  Index timer() const { return thread->timers[row]; }
  double operator[](Metric metric) const { return real(thread->values.at(row, metric)); }
};

/// "20270131 093000", some time after the start of the run; empty if either is not known.
std::string stamp(const View& view, double after_ns) {
  std::tm time{};
  const std::string start(view.metadata(key::start_time));
  if (std::isnan(after_ns) || strptime(start.c_str(), "%Y-%m-%dT%H:%M:%S", &time) == nullptr) {
    return {};
  }
  const std::time_t moment = timegm(&time) + std::llround(to_seconds(after_ns));
  gmtime_r(&moment, &time);
  return fmt::format("{:04}{:02}{:02} {:02}{:02}{:02}", time.tm_year + 1900, time.tm_mon + 1,
                     time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec);
}

/// A line whose value is not known is left out. Cautions stand here because the merge script takes
/// anything after the first row for a row.
std::string header(const View& view, const RankProfile& rank,
                   const std::vector<ThreadRows>& threads, double whole) {
  const RankInfo& info = rank.info();
  const double elapsed = real(info[Fact::elapsed]);
  const double overhead = ratio(real(info[Fact::overhead]), elapsed);
  const double peak = real(info[Fact::peak_memory]);
  std::string out = fmt::format("Profiling information for program='{}', proc#{}:\n",
                                printable(view.metadata(key::program)), info.rank + 1);
  const auto line = [&](std::string_view lead, const std::string& value) {
    if (!value.empty()) out += fmt::format("\t{}: {}\n", lead, value);
  };
  line("No. of instrumented routines called ", std::to_string(rank.timers.size()));
  line("Instrumentation started ", stamp(view, 0));
  line("Instrumentation   ended ", stamp(view, elapsed));
  line("Instrumentation overhead", std::isnan(overhead) ? "" : percent(overhead, 2));
  line("Memory usage ", std::isnan(peak) ? "" : fixed(std::floor(peak / 0x1p20), 0) + " MB (rss)");
  out += fmt::format("\t{} is {} sec on proc#{} ({} procs, {} threads)\n",
                     view.inclusive_time() == Metric::cpu ? "Total CPU-time" : "Wall-time",
                     seconds(whole, 2), info.rank + 1, view.run().ranks, threads.size());
  for (const ThreadRows& thread : threads) {
    const double sum = real(sum_of(thread.values.column(drhook_self_time(view))));
    out += fmt::format("\tThread#{}: {:>11} sec ({})\n", thread.thread + 1, seconds(sum, 2),
                       percent(ratio(sum, whole), 2));
  }
  return out + cautions(view, "\t") +
         fmt::format(
             "\n    #  % Time         Cumul         Self        Total     # of calls        Self"
             "       Total    Routine@<thread-id>\n"
             "{:77}(Size; Size/sec; Size/call; MinSize; MaxSize)\n"
             "        (self)        (sec)        (sec)        (sec)                    ms/call"
             "     ms/call\n\n",
             "");
}

std::string size_line(const Row& row, Metric self_time) {
  const double size = row[Metric::size];
  if (!(size > 0)) return {};
  const double self = to_seconds(row[self_time]);
  return fmt::format("{:77}({}; {}; {}; {}; {})\n", "", count(size),
                     count(self == 0 ? 0 : size / self), count(ratio(size, row[Metric::calls])),
                     count(row[Metric::size_min]), count(row[Metric::size_max]));
}

/// Of the rows that share a name, the one with the largest self time.
struct Cluster {
  Index leader = no_index;
  int rows = 0;
};

}  // namespace

std::string drhook_rank_style(const View& view) {
  const RankProfile& rank = *view.rank_rows();
  const Metric self_time = drhook_self_time(view);
  std::vector<ThreadRows> threads = rank.threads;
  if (threads.empty()) threads.push_back({0, first_indices(rank.timers.size()), rank.timer_values});

  std::vector<Row> rows;
  std::vector<Index> timers;
  std::vector<Cluster> clusters(rank.timers.size());
  for (const ThreadRows& thread : threads) {
    for (Index at = 0; at < thread.timers.size(); ++at) {
      const Row row{&thread, at};
      Cluster& cluster = clusters[row.timer()];
      if (cluster.rows++ == 0 || row[self_time] > rows[cluster.leader][self_time]) {
        cluster.leader = static_cast<Index>(rows.size());
      }
      rows.push_back(row);
      timers.push_back(row.timer());
    }
  }
  // Threads' CPU times add up, and their wall times do not.
  const auto adds = [&](Index at) {
    return self_time == Metric::cpu_self || clusters[rows[at].timer()].leader == at;
  };
  double whole = measured(view.profile().timer_values, self_time) ? 0 : view.all_time();
  for (Index at = 0; at < rows.size(); ++at) {
    if (adds(at)) whole += std::fmax(rows[at][self_time], 0);
  }

  const Sort sort = view.options().sort.value_or(Sort::self);
  const Metric key = drhook_ranking(view, sort);
  const Labels labels = whole_labels(view, timers);
  std::string out = header(view, rank, threads, whole);
  double cumulated = 0;
  int number = 0;
  for (const Index at :
       select_rows(view, timers, sort, [&](Index row) { return rows[row][key]; })) {
    const Row& row = rows[at];
    const Cluster& cluster = clusters[row.timer()];
    const std::string& file = rank.timers[row.timer()].file;
    const double self = row[self_time];
    const double total = row[view.inclusive_time()];
    const double calls = row[Metric::calls];
    if (adds(at)) cumulated += self;
    out += fmt::format(
        " {:4} {:>8} {:>12} {:>12} {:>12} {:>14} {:>11} {:>11}   {}{}@{}{}{}\n", ++number,
        fixed(100 * ratio(self, whole), 2), seconds(cumulated), seconds(self), seconds(total),
        fixed(calls, 0), fixed(ratio(self, calls) / 1e6, 2), fixed(ratio(total, calls) / 1e6, 2),
        cluster.leader == at && cluster.rows > 1 ? '*' : ' ', labels.of_timer[row.timer()],
        row.thread->thread + 1, file.empty() ? "" : ":", printable(file));
    out += size_line(row, self_time);
  }
  return out;
}

}  // namespace timing::text
