#include "writers/html/page.hpp"

#include <fmt/format.h>

#include "page_sources.hpp"
#include "writers/html/page_data.hpp"
#include "writers/text/cautions.hpp"
#include "writers/text/diff_report.hpp"
#include "writers/text/names.hpp"
#include "writers/text/scaling_report.hpp"

namespace timing::html {
namespace {

using text::printable;

Json points_data(const std::vector<analysis::ScalingPoint>& points) {
  Json all = Json::array();
  for (const analysis::ScalingPoint& point : points) {
    all.push_back({{"time", whole(point.time_ns)},
                   {"speedup", fraction(point.speedup)},
                   {"efficiency", fraction(point.efficiency)},
                   {"coreHours", point.core_hours}});
    add_efficiency(all.back(), point.pop);
  }
  return all;
}

const char* whose_times(const analysis::Comparison& runs) {
  return runs.rank_zero_only() ? "rank 0" : "the slowest rank";
}

const char* label_of(analysis::Presence presence) {
  switch (presence) {
    case analysis::Presence::added:
      return "new";
    case analysis::Presence::vanished:
      return "vanished";
    case analysis::Presence::unlisted_before:
      return "not in the old log";
    case analysis::Presence::unlisted_after:
      return "not in the new log";
    case analysis::Presence::ambiguous:
      return "fits several timers";
    case analysis::Presence::both:
      break;
  }
  return "";
}

Json text_or_null(const std::optional<std::string>& text) {
  return text ? Json(printable(*text)) : Json();
}

Json diff_data(const analysis::Comparison& runs, const analysis::Diff& diff) {
  Json rows = Json::array();
  for (const analysis::DiffRow& row : diff.rows) {
    if (rows.size() == most_table_rows) break;
    rows.push_back({{"name", printable(text::row_name(diff, row))},
                    {"presence", label_of(row.presence)},
                    {"before", whole(row.total.before)},
                    {"spread", whole(runs.size() > 2 ? row.total.spread : not_known)},
                    {"after", whole(row.total.after)},
                    {"relative", fraction(row.total.relative())},
                    {"effect", whole(row.effect_ns)},
                    {"callsBefore", whole(row.calls.before)},
                    {"callsAfter", whole(row.calls.after)}});
  }
  Json metadata = Json::array();
  for (const auto& [key, before, after] : diff.metadata) {
    metadata.push_back({{"key", printable(key)},
                        {"before", text_or_null(before)},
                        {"after", text_or_null(after)}});
  }
  return {{"before", whole(diff.run.before)},
          {"after", whole(diff.run.after)},
          {"relative", fraction(diff.run.relative())},
          {"whose", whose_times(runs)},
          {"metric", runs.all_have_self_time() ? "self" : "total"},
          {"rowCount", diff.rows.size()},
          {"rows", std::move(rows)},
          {"metadata", std::move(metadata)}};
}

Json scaling_data(const analysis::Comparison& runs, const analysis::Scaling& scaling) {
  Json timers = Json::array();
  for (const auto& [timer, points] : scaling.timers) {
    if (timers.size() * points.size() >= most_table_rows) break;
    timers.push_back(
        {{"name", printable(runs.timers().timers[timer].name)}, {"points", points_data(points)}});
  }
  return {{"weak", scaling.weak},
          {"runs", scaling.runs},
          {"whose", whose_times(runs)},
          {"leastEfficiency", analysis::least_efficiency},
          {"cores", scaling.cores},
          {"points", points_data(scaling.run)},
          {"timerCount", scaling.timers.size()},
          {"timers", std::move(timers)},
          {"findings", text::scaling_findings(runs, scaling)}};
}

/// With no "<", nothing in the data can end its element or begin a comment.
std::string embeddable(const Json& data) {
  std::string out;
  for (const char letter : data.dump()) {
    if (letter == '<') {
      out += "\\u003c";
    } else {
      out += letter;
    }
  }
  return out;
}

}  // namespace

Json whole(double value) {
  return std::abs(value) < 9e18 ? Json(std::llround(value)) : Json(value);
}

Json fraction(double value) { return std::round(value * 1e5) / 1e5; }

void add_efficiency(Json& object, const std::optional<analysis::Efficiency>& efficiency) {
  if (!efficiency) return;
  object["mpi"] = whole(efficiency->mpi.mean());
  object["loadBalance"] = fraction(efficiency->load_balance());
  object["communication"] = fraction(efficiency->communication());
  object["parallel"] = fraction(efficiency->parallel());
}

std::string page(const analysis::Comparison& runs, const Contents& contents) {
  const Result& detailed = runs.result(contents.detailed_run);
  Json data{
      {"labels", Json::array()}, {"notes", Json::array()}, {"detailed", contents.detailed_run}};
  for (std::size_t run = 0; run < runs.size(); ++run) {
    data["labels"].push_back(printable(runs.label(run)));
  }
  for (const std::string& note : detailed.notes) data["notes"].push_back(printable(note));
  if (runs.size() > 1) {
    for (const std::string& note : runs.notes()) data["notes"].push_back(printable(note));
  }
  if (!detailed.profile().complete())
    data["notes"].push_back(text::partial_notice(detailed.profile()));
  data["run"] = run_data(detailed);
  if (contents.diff) data["diff"] = diff_data(runs, *contents.diff);
  if (contents.scaling) data["scaling"] = scaling_data(runs, *contents.scaling);
  const std::string json = embeddable(data);
  return fmt::format(page_frame, fmt::arg("style", page_style), fmt::arg("data", json),
                     fmt::arg("script", page_script));
}

}  // namespace timing::html
