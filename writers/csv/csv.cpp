#include "writers/csv/csv.hpp"

#include <fmt/format.h>

#include <cmath>

#include "writers/text/names.hpp"
#include "writers/text/units.hpp"

namespace timing::csv {
namespace {

/// Always quoted, so that a spreadsheet that splits on ";" keeps it whole. An apostrophe stops it
/// from being taken for a formula.
std::string quoted(std::string_view bytes) {
  const std::string name = text::printable(bytes);
  const std::size_t first = name.find_first_not_of(' ');
  const bool formula = first != std::string::npos && name.find_first_of("=+-@") == first;
  std::string out = formula || name.starts_with('\'') ? "\"'" : "\"";
  for (const char letter : name) out.append(letter == '"' ? 2 : 1, letter);
  return out + '"';
}

void add_number(std::string& line, double value, std::string_view unit) {
  line += ',';
  if (std::isfinite(value)) line += fmt::to_string(value / text::per_base_unit(unit));
}

void add_integer(std::string& line, std::int64_t value, bool known) {
  line += ',';
  if (known) line += fmt::format_int(value).c_str();
}

/// Calls, total, self and CPU time always, and the others where the run has them.
std::vector<MetricInfo> columns_of(const Profile& run) {
  std::vector<MetricInfo> columns(metrics.begin(), metrics.end());
  std::erase_if(columns, [&](const MetricInfo& metric) {
    return metric.metric > Metric::cpu && !run.timer_values.has(metric.metric);
  });
  return columns;
}

}  // namespace

void write_reduced(const text::View& view, const text::Sink& sink) {
  const std::vector<MetricInfo> columns = columns_of(view.profile());
  std::string line = "name,ranks";
  for (const MetricInfo& metric : columns) {
    for (const char* part :
         {"min", "max", "sum", "mean", "mean_all", "stddev", "min_rank", "max_rank"}) {
      line += fmt::format(",{}_{}", metric.name, part);
    }
  }
  sink(line + '\n');
  for (Index timer = 0; timer < view.profile().timers.size(); ++timer) {
    line = quoted(view.name(timer));
    const std::int32_t ranks = view.timer(timer, Metric::total).ranks;
    add_integer(line, ranks, ranks > 0);
    for (const MetricInfo& metric : columns) {
      const Summary& cell = view.timer(timer, metric.metric);
      for (const double value :
           {cell.min, cell.max, view.sum(cell), cell.mean(), view.mean_all(cell), cell.stddev}) {
        add_number(line, value, metric.unit);
      }
      for (const auto rank : {cell.min_rank, cell.max_rank})
        add_integer(line, rank, rank != no_rank);
    }
    sink(line + '\n');
  }
}

void write_ranks(const Profile& run, const RankStream& ranks, const text::Sink& sink) {
  const std::vector<MetricInfo> columns = columns_of(run);
  std::string lines = "rank,host,name";
  for (const MetricInfo& metric : columns) lines += fmt::format(",{}", metric.name);
  sink(lines + '\n');
  while (const auto rank = ranks()) {
    const std::string lead = fmt::format("{},{},", rank->info().rank, quoted(rank->info().host));
    lines.clear();
    for (Index timer = 0; timer < rank->timers.size(); ++timer) {
      lines += lead + quoted(rank->timers[timer].name);
      for (const MetricInfo& metric : columns) {
        const std::int64_t value = rank->timer_values.at(timer, metric.metric);
        if (value == unknown || text::per_base_unit(metric.unit) == 1) {
          add_integer(lines, value, value != unknown);
        } else {
          add_number(lines, static_cast<double>(value), metric.unit);
        }
      }
      lines += '\n';
    }
    sink(lines);
  }
}

}  // namespace timing::csv
