#include <algorithm>
#include <cmath>

#include "writers/analysis/run.hpp"
#include "writers/text/fields.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

constexpr std::size_t name_width = 36;

using Format = std::function<std::string(double)>;

class Sections {
 public:
  Sections(const View& view, const std::vector<Index>& timers) : view_(view), timers_(timers) {}

  Field max(const char* heading, Metric metric, const Format& format) const {
    return {heading, [=, this](Index row) { return format(view_.timer(row, metric).max); }};
  }
  Field sum(const char* heading, Metric metric, const Format& format) const {
    return {heading, [=, this](Index row) { return format(view_.sum(view_.timer(row, metric))); }};
  }
  Field mean(const char* heading, Metric metric, const Format& format) const {
    return {heading, [=, this](Index row) {
              return format(view_.value(view_.timer(row, metric), Stat::mean));
            }};
  }
  Field at_rank(Metric metric) const {
    return {"At rank", [=, this](Index row) {
              const std::int32_t rank = view_.timer(row, metric).max_rank;
              return rank == no_rank ? "-" : std::to_string(rank);
            }};
  }
  Field per(const char* heading, Metric above, Metric below, const Format& format) const {
    return {
        heading, [=, this](Index row) {
          return format(analysis::ratio(view_.timer(row, above).sum, view_.timer(row, below).sum));
        }};
  }

  /// Of the timers whose `metric` is somewhere over `least`; nothing if there are none.
  std::string table(const char* title, Metric metric, double least,
                    std::vector<Field> fields) const {
    std::erase_if(fields, [&](const Field& field) {
      return view_.ranks() == 1 && view_.knows_ranks() &&
             (field.heading == "Max" || field.heading == "At rank");
    });
    std::vector<Index> rows = timers_;
    std::erase_if(rows, [&](Index row) { return !(view_.timer(row, metric).max > least); });
    if (rows.empty()) return {};
    analysis::sort_largest_first(rows, [&](Index row) { return view_.timer(row, metric).max; });
    const Labels labels = short_labels(view_, rows, name_width);
    std::vector<Cell> names;
    names.reserve(rows.size());
    for (const Index row : rows) names.emplace_back(labels.of_timer[row]);
    return '\n' + tabulate(title, std::move(names), rows, fields).render(view_.options().colour) +
           labels.legend;
  }

 private:
  const View& view_;
  const std::vector<Index>& timers_;
};

}  // namespace

std::string detail_sections(const View& view, const std::vector<Index>& timers) {
  const Sections make(view, timers);
  const Format time = [decimals = second_decimals(view.profile())](double ns) {
    return seconds(ns, decimals);
  };
  const auto is_mpi_call = [&](Index timer) {
    return view.profile().timers[timer].mpi_call || !view.timer(timer, Metric::size).known();
  };
  const bool only_mpi = std::all_of(timers.begin(), timers.end(), is_mpi_call);
  return make.table("Threads, mean of ranks", Metric::threads, 1,
                    {make.mean("Threads", Metric::threads, count),
                     make.mean("Max over threads", Metric::total, time),
                     make.mean("Sum over threads", Metric::thread_sum, time)}) +
         make.table("GPU time", Metric::gpu, -1,
                    {make.max("Calls", Metric::gpu_calls, count),
                     make.mean("Mean", Metric::gpu, time), make.max("Max", Metric::gpu, time),
                     make.at_rank(Metric::gpu), make.mean("Host time", Metric::total, time)}) +
         make.table(
             only_mpi ? "Bytes of MPI calls" : "Sizes", Metric::size, 0,
             {make.sum("Sum", Metric::size, bytes), make.max("Max", Metric::size, bytes),
              make.at_rank(Metric::size), make.per("A call", Metric::size, Metric::calls, bytes)}) +
         make.table("Energy", Metric::energy, 0,
                    {make.sum("Sum", Metric::energy, energy),
                     make.sum("Self", Metric::energy_self, energy),
                     make.max("Max", Metric::energy, energy), make.at_rank(Metric::energy)}) +
         make.table(
             "Growth of peak memory", Metric::memory_growth, 0,
             {make.mean("Mean", Metric::memory_growth, bytes),
              make.max("Max", Metric::memory_growth, bytes), make.at_rank(Metric::memory_growth)});
}

}  // namespace timing::text
