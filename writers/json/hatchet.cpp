#include "writers/json/json.hpp"
#include "writers/json/values.hpp"
#include "writers/text/selection.hpp"

namespace timing::json {
namespace {

/// Hatchet takes a metric for inclusive if its name has "(inc)".
Json metrics_of(const text::View& view, const text::Frame& frame) {
  const Table<Summary>& values = text::tree_values(view.profile());
  const Summary& total = values.at(frame.row, Metric::total);
  Json out;
  out["time (inc)"] = number(view.mean_all(total), "ns");
  out["time"] = number(frame.self_ns, "ns");
  out["min time (inc)"] = number(total.min, "ns");
  out["max time (inc)"] = number(total.max, "ns");
  out["calls"] = number(view.mean_all(values.at(frame.row, Metric::calls)), "1");
  return out;
}

}  // namespace

void write_hatchet(const text::View& view, const text::Sink& sink) {
  const auto close = [&](Index levels) {
    for (; levels > 0; --levels) sink("]}");
  };
  sink("[");
  Index open = 0;
  for (const text::Frame& frame : text::frames(view)) {
    const bool first_child = frame.depth == open;
    close(open - frame.depth);
    open = frame.depth + 1;
    const std::string& name = view.name(frame.timer);
    Json identity;
    identity["name"] = name.empty() ? "(unnamed)" : text::printable(name);
    identity["type"] = "region";
    sink((first_child ? "\n{\"frame\":" : ",\n{\"frame\":") + dump(identity) +
         ",\"metrics\":" + dump(metrics_of(view, frame)) + ",\"children\":[");
  }
  close(open);
  sink("]\n");
}

}  // namespace timing::json
