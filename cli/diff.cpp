#include "cli/command.hpp"
#include "cli/runs.hpp"
#include "cli/terminal.hpp"
#include "writers/text/diff_report.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  auto& by = arguments.choice("--by", "Compare timers or call paths", {"timer", "path"});
  auto& stat = arguments.choice("--stat", "The statistic over ranks", {"max", "mean"});
  auto& fail_over = arguments.option<std::string>(
      "--fail-over", "Exit with 1 if the run or a timer grew by more than this, such as 10%",
      "off");
  auto& ignore_under = arguments.option<std::string>(
      "--ignore-under", "The gate ignores timers under this share of the run", "1%");
  auto& top = arguments.option<int>("--top", "Rows to show in each table; 0 for all", 30);
  auto& input = arguments.input("FILE", "One or more old runs, and then the new one");
  arguments.action([&] {
    const std::size_t rows = row_limit(top);
    const bool gated = fail_over != "off";
    const analysis::Gate gate{gated ? parse_amount(fail_over, "%", "--fail-over") / 100 : 0,
                              parse_amount(ignore_under, "%", "--ignore-under") / 100};
    const analysis::Comparison runs(open_runs(input));
    if (runs.size() < 2) throw Error("diff needs an old run and a new one");
    const analysis::Diff diff = analysis::diff(runs, {by == "path", stat == "mean"});
    print(text::diff_report(runs, diff, rows, use_colour()));
    if (!gated) return 0;
    const auto regressions = analysis::regressions(runs, diff, gate);
    print(text::gate_report(diff, gate, regressions, use_colour()));
    return regressions.empty() ? 0 : 1;
  });
}

const Command command{"diff", "Show what changed between runs, or fail if one got slower",
                      "timing-summary diff old.h5 new.h5\n"
                      "timing-summary diff last_year.out today.h5\n"
                      "timing-summary diff --fail-over 10% baseline/*.h5 new.h5",
                      describe};

}  // namespace
}  // namespace timing::cli
