#include "cli/command.hpp"
#include "cli/runs.hpp"
#include "cli/terminal.hpp"
#include "writers/text/phrases.hpp"
#include "writers/text/ranks_report.hpp"

namespace timing::cli {
namespace {

std::optional<Metric> metric_named(std::string_view name) {
  for (const MetricInfo& metric : metrics) {
    if (metric.name == name) return metric.metric;
  }
  return std::nullopt;
}

void describe(Arguments& arguments) {
  auto& timer = arguments.option<std::string>(
      "-t,--timer", "Show this timer's histogram over ranks, and its slowest ranks and hosts");
  auto& metric = arguments.choice(
      "--metric", "What to show of that timer; by default the time that is most uneven",
      {"", "total", "self", "useful", "mpi", "cpu", "gpu", "calls"});
  auto& top = arguments.option<int>("--top", "Rows to show; 0 for all", 20);
  auto& input = arguments.input("FILE");
  arguments.action([&] {
    if (timer.empty() && !metric.empty()) throw Error("--metric needs --timer");
    const std::size_t rows = row_limit(top);
    const auto result = input.open();
    print(timer.empty()
              ? text::imbalance_report(*result, rows, use_colour())
              : text::distribution_report(*result, text::timer_named(result->profile(), timer),
                                          metric_named(metric), rows));
    return 0;
  });
}

const Command command{"ranks", "Show what imbalance costs, and which ranks and hosts are slow",
                      "timing-summary ranks run.h5\n"
                      "timing-summary ranks run.h5 --timer solve",
                      describe};

}  // namespace
}  // namespace timing::cli
