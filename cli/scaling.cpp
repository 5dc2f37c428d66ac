#include "cli/command.hpp"
#include "cli/runs.hpp"
#include "cli/terminal.hpp"
#include "writers/text/phrases.hpp"
#include "writers/text/scaling_report.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  const ScalingArguments scaling_arguments(arguments);
  auto& timer =
      arguments.option<std::string>("-t,--timer", "Show this timer in place of the whole run");
  auto& top = arguments.option<int>("--top", "Timers to show; 0 for all", 20);
  auto& input = arguments.input("FILE", "Runs on different numbers of cores, in any order");
  arguments.action([&, scaling_arguments] {
    const std::size_t rows = row_limit(top);
    const analysis::Comparison runs(open_runs(input));
    const analysis::Scaling scaling = analysis::scaling(runs, scaling_arguments.options());
    print(timer.empty()
              ? text::scaling_report(runs, scaling, rows, use_colour())
              : text::timer_scaling_report(runs, scaling, text::timer_named(runs.timers(), timer),
                                           use_colour()));
    return 0;
  });
}

const Command command{"scaling", "Show speed-up, efficiency and cost, and what stops scaling",
                      "timing-summary scaling n64.h5 n128.h5 n256.h5\n"
                      "timing-summary scaling --weak --timer solve n*.h5",
                      describe};

}  // namespace
}  // namespace timing::cli
