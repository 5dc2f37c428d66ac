#include "writers/json/json.hpp"

#include <utility>

#include "libtiming/profile/step_bins.hpp"
#include "writers/json/values.hpp"

namespace timing::json {
namespace {

using text::View;

Json exact(std::int64_t value, std::string_view unit) {
  if (value == unknown) return nullptr;
  return text::per_base_unit(unit) == 1 ? Json(value) : number(static_cast<double>(value), unit);
}

Json rank_or_null(std::int32_t rank) { return rank == no_rank ? Json() : Json(rank); }

Json statistics(const View& view, const Summary& summary, std::string_view unit) {
  if (!summary.known()) return nullptr;
  Json out;
  out["min"] = number(summary.min, unit);
  out["max"] = number(summary.max, unit);
  out["sum"] = number(view.sum(summary), unit);
  out["mean"] = number(summary.mean(), unit);
  out["mean_all"] = number(view.mean_all(summary), unit);
  out["stddev"] = number(summary.stddev, unit);
  out["min_rank"] = rank_or_null(summary.min_rank);
  out["max_rank"] = rank_or_null(summary.max_rank);
  return out;
}

/// Adds the metrics up to `last_fixed` always, and the others if the table has them.
void add_values(Json& out, const View& view, const Table<Summary>& table, Index row,
                Metric last_fixed) {
  const std::int32_t ranks = table.at(row, Metric::total).ranks;
  out["ranks"] = ranks > 0 ? Json(ranks) : Json();
  for (const MetricInfo& metric : metrics) {
    if (metric.metric > last_fixed && !table.has(metric.metric)) continue;
    out[std::string(metric.name)] = statistics(view, table.at(row, metric.metric), metric.unit);
  }
}

Json timer(const View& view, Index row) {
  const Profile& profile = view.profile();
  Json out;
  out["name"] = string(view.name(row));
  add_values(out, view, profile.timer_values, row, Metric::cpu);
  if (view.timer(row, Metric::cpu).known()) out["cpu_is_estimated"] = profile.cpu_is_estimated(row);
  if (profile.timers[row].mpi_call) out["mpi_call"] = true;
  if (!profile.timers[row].file.empty()) out["file"] = string(profile.timers[row].file);
  return out;
}

Json edge(const View& view, Index row) {
  Json out;
  out["caller"] = string(view.name(view.profile().edges[row].caller));
  out["callee"] = string(view.name(view.profile().edges[row].callee));
  add_values(out, view, view.profile().edge_values, row, Metric::total);
  return out;
}

Json path(const View& view, Index row) {
  const auto [parent, of_timer] = view.profile().paths[row];
  Json out;
  out["name"] = string(view.name(of_timer));
  out["parent"] = parent == no_index ? Json() : Json(parent);
  add_values(out, view, view.profile().path_values, row, Metric::self);
  return out;
}

Json step_bin(const View& view, Index row) {
  const auto [of_timer, bin] = view.profile().steps[row];
  Json out;
  out["name"] = of_timer == no_index ? Json() : string(view.name(of_timer));
  out["first_step"] = first_step_of_bin(bin);
  out["last_step"] = first_step_of_bin(bin + 1) - 1;
  add_values(out, view, view.profile().step_values, row, Metric::total);
  return out;
}

Json open_region(const View& view, Index row) {
  const OpenRegion& region = view.profile().open[row];
  Json out;
  out["rank"] = region.rank;
  out["thread"] = region.thread;
  Json& names = out["path"];
  for (const auto name : view.profile().names_along(region.path)) names.push_back(string(name));
  out["seconds"] = exact(region.open_ns, "ns");
  return out;
}

Json problem_row(const View& view, Index row) {
  const Problem& problem = view.run().problems[row];
  Json out;
  out["kind"] = string(problem.kind);
  out["name"] = string(problem.name);
  out["detail"] = string(problem.detail);
  out["count"] = problem.count;
  out["first_rank"] = problem.first_rank;
  out["ranks"] = problem.ranks;
  return out;
}

Json rank_facts(const View& view, Index row) {
  const RankInfo& info = view.profile().rank_info[row];
  Json out;
  out["rank"] = info.rank;
  out["host"] = info.host.empty() ? Json() : string(info.host);
  out["finished"] = info.finished;
  for (const FactInfo& fact : facts)
    out[std::string(fact.name)] = exact(info[fact.fact], fact.unit);
  return out;
}

Json thread(const View& view, Index at) {
  const RankProfile& rank = *view.rank_rows();
  const ThreadRows& rows = rank.threads[at];
  Json out;
  out["thread"] = rows.thread;
  Json& timers = out["timers"] = Json::array();
  for (Index row = 0; row < rows.timers.size(); ++row) {
    Json& entry = timers.emplace_back();
    entry["name"] = string(rank.timers[rows.timers[row]].name);
    for (const MetricInfo& metric : metrics) {
      if (!rows.values.has(metric.metric)) continue;
      entry[std::string(metric.name)] = exact(rows.values.at(row, metric.metric), metric.unit);
    }
  }
  return out;
}

}  // namespace

// The document is never whole in memory: 100,000 paths would take hundreds of megabytes.
void write(const View& view, const text::Sink& sink) {
  const Profile& profile = view.profile();
  const char* separator = "{\n\"";
  const auto member = [&](const char* name, const std::string& value) {
    sink(std::exchange(separator, ",\n\"") + std::string(name) + "\": " + value);
  };
  const auto list = [&](const char* name, std::size_t rows, Json (*entry)(const View&, Index)) {
    member(name, "[");
    for (Index row = 0; row < rows; ++row) {
      sink((row == 0 ? "\n  " : ",\n  ") + dump(entry(view, row)));
    }
    sink(rows == 0 ? "]" : "\n]");
  };

  Json metadata = Json::object();
  for (const auto& [name, value] : view.run().metadata) {
    metadata[text::valid_utf8(name)] = string(value);
  }
  member("ranks", dump(view.knows_ranks() ? Json(view.run().ranks) : Json()));
  if (view.rank_rows() != nullptr) member("rank", dump(view.rank_rows()->info().rank));
  member("complete", dump(view.run().complete()));
  member("missing_ranks", dump(view.run().missing_ranks()));
  member("metadata", dump(metadata));
  list("timers", profile.timers.size(), timer);
  list("edges", profile.edges.size(), edge);
  list("paths", profile.paths.size(), path);
  list("steps", profile.steps.size(), step_bin);
  list("open", profile.open.size(), open_region);
  list("problems", view.run().problems.size(), problem_row);
  list("rank_info", profile.rank_info.size(), rank_facts);
  if (view.rank_rows() != nullptr) list("threads", view.rank_rows()->threads.size(), thread);
  sink("\n}\n");
}

}  // namespace timing::json
