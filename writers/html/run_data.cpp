#include <unordered_map>

#include "writers/analysis/imbalance.hpp"
#include "writers/analysis/steps.hpp"
#include "writers/html/heat_map.hpp"
#include "writers/html/page_data.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/names.hpp"

namespace timing::html {
namespace {

using text::printable;

Json rank_or_null(std::int32_t rank) { return rank == no_rank ? Json() : Json(rank); }

class RunData {
 public:
  explicit RunData(const Result& result)
      : result_(result), profile_(result.profile()), imbalances_(analysis::imbalances(profile_)) {
    std::sort(imbalances_.begin(), imbalances_.end(),
              [](const auto& left, const auto& right) { return left.timer < right.timer; });
  }

  Json build() {
    Json run = overview();
    run["timers"] = timers();
    run["paths"] = paths();
    run["heat"] = heat();
    run["steps"] = steps();
    run["names"] = std::move(names_);
    return run;
  }

 private:
  /// The timer's place in the list of names, which holds only those that the page shows.
  std::size_t name(Index timer) {
    const auto [entry, is_new] = places_.try_emplace(timer, places_.size());
    if (is_new) {
      names_.push_back(
          {{"text", printable(profile_.timers[timer].name)}, {"waits", waiting_tag(timer)}});
    }
    return entry->second;
  }

  /// A guess is about self time, and says nothing of a region that is mostly its callees.
  const char* waiting_tag(Index timer) const {
    const analysis::Imbalance& own = imbalances_[timer];
    if (own.role == analysis::Role::waiting) return "waiting";
    const bool mostly_callees =
        2 * own.time.sum < profile_.timer_values.at(timer, Metric::total).sum;
    return own.role == analysis::Role::work || mostly_callees ? "" : "waiting?";
  }

  Json mean(const Summary& summary) const {
    return whole(analysis::mean_over_run(profile_, summary));
  }

  Json overview() const {
    Json run{{"ranks", analysis::knows_rank_count(profile_) ? Json(profile_.ranks) : Json()},
             {"ranksCovered", analysis::ranks_covered(profile_)},
             {"time", whole(analysis::run_ns(profile_))},
             {"peakMemory", whole(profile_.summarize(Fact::peak_memory).max)},
             {"timerCount", profile_.timers.size()},
             {"pathCount", profile_.paths.size()},
             {"findings", text::findings(result_)},
             {"metadata", Json::array()},
             {"hosts", Json::array()}};
    add_efficiency(run, analysis::run_efficiency(profile_));
    for (const auto& [key, value] : profile_.metadata) {
      run["metadata"].push_back({{"key", printable(key)}, {"value", printable(value)}});
    }
    std::string_view host;
    for (std::int32_t rank = 0; rank < profile_.ranks; ++rank) {
      if (analysis::host_of(profile_, rank) == host) continue;
      host = analysis::host_of(profile_, rank);
      run["hosts"].push_back({{"firstRank", rank}, {"name", printable(host)}});
    }
    return run;
  }

  Json timers() {
    const auto& values = profile_.timer_values;
    Json rows = Json::array();
    for (const Index timer : analysis::largest_rows(values, Metric::total, most_table_rows)) {
      const analysis::Imbalance& imbalance = imbalances_[timer];
      const bool costs =
          imbalance.role == analysis::Role::work && analysis::ranks_covered(profile_) > 1;
      Json row{{"name", name(timer)},
               {"ranks", imbalance.time.ranks > 0 ? Json(imbalance.time.ranks) : Json()},
               {"calls", whole(values.at(timer, Metric::calls).max)},
               {"total", mean(values.at(timer, Metric::total))},
               {"totalMax", whole(values.at(timer, Metric::total).max)},
               {"self", mean(values.at(timer, Metric::self))},
               {"selfMax", whole(values.at(timer, Metric::self).max)},
               {"maxRank", rank_or_null(imbalance.time.max_rank)},
               {"cost", whole(costs ? imbalance.cost_ns() : not_known)}};
      if (values.has(Metric::gpu)) row["gpu"] = whole(values.at(timer, Metric::gpu).max);
      add_efficiency(row, analysis::region_efficiency(profile_, timer));
      rows.push_back(std::move(row));
    }
    return rows;
  }

  /// Each is [parent or -1, name, mean total, largest total, its rank, mean self, calls].
  Json paths() {
    constexpr std::size_t most_paths = 30'000;
    const auto& values = profile_.path_values;
    std::vector<Index> largest = analysis::largest_rows(values, Metric::total, most_paths);
    std::sort(largest.begin(), largest.end());
    std::unordered_map<Index, std::int64_t> places{{no_index, -1}};
    Json rows = Json::array();
    for (const Index path : largest) {
      const auto parent = places.find(profile_.paths[path].parent);
      if (parent == places.end()) continue;
      const Summary& total = values.at(path, Metric::total);
      rows.push_back({parent->second, name(profile_.paths[path].timer), mean(total),
                      whole(total.max), rank_or_null(total.max_rank),
                      mean(values.at(path, Metric::self)),
                      whole(values.at(path, Metric::calls).max)});
      places.emplace(path, rows.size() - 1);
    }
    return rows;
  }

  Json heat() {
    const HeatMap map = heat_map(result_);
    if (map.rows.empty()) return {};
    Json rows = Json::array();
    for (const HeatRow& row : map.rows) {
      rows.push_back({{"name", name(row.timer)},
                      {"least", row.least_ns},
                      {"largest", row.largest_ns},
                      {"mean", whole(profile_.timer_values.at(row.timer, map.metric).mean())}});
    }
    return {{"metric", info(map.metric).name},
            {"rows", std::move(rows)},
            {"ranks", profile_.ranks},
            {"columns", map.columns},
            {"ranksPerColumn", map.ranks_per_column},
            {"bytesPerCell", map.bytes_per_cell},
            {"cells", base64(map.cells)}};
  }

  Json steps() {
    constexpr std::size_t most_series = 7;
    Json all = Json::array();
    for (const analysis::StepSeries& series : analysis::step_series(profile_)) {
      if (all.size() == most_series) break;
      Json spans = Json::array();
      for (const analysis::StepSpan& span : series.spans) {
        spans.push_back({whole(span.first_step), whole(span.steps), whole(span.mean_ns)});
      }
      all.push_back({{"name", series.timer == no_index ? Json() : Json(name(series.timer))},
                     {"spans", std::move(spans)},
                     {"startupSteps", whole(series.startup_steps)},
                     {"startup", whole(series.startup_ns)},
                     {"steadySteps", whole(series.steady_steps)},
                     {"steady", whole(series.steady_ns)},
                     {"early", whole(series.early_ns)},
                     {"late", whole(series.late_ns)},
                     {"drift", fraction(series.drift())}});
    }
    return all;
  }

  const Result& result_;
  const Profile& profile_;
  std::vector<analysis::Imbalance> imbalances_;  ///< By timer.
  std::unordered_map<Index, std::size_t> places_;
  Json names_ = Json::array();
};

}  // namespace

Json run_data(const Result& result) { return RunData(result).build(); }

}  // namespace timing::html
