#include <cmath>

#include "cli/command.hpp"
#include "cli/runs.hpp"
#include "cli/save_text.hpp"
#include "cli/terminal.hpp"
#include "writers/html/page.hpp"

namespace timing::cli {
namespace {

bool can_scale(const analysis::Comparison& runs) {
  bool cores_differ = false;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const double cores = analysis::cores_of(runs.whole(run));
    if (std::isnan(cores) || !runs.shortcoming(run).empty()) return false;
    cores_differ = cores_differ || cores != analysis::cores_of(runs.whole(0));
  }
  return cores_differ;
}

html::Contents choose_contents(const analysis::Comparison& runs, const std::string& compare,
                               const ScalingArguments& scaling) {
  if (compare == "scaling" || (compare.empty() && (scaling.given() || can_scale(runs)))) {
    analysis::Scaling scaled = analysis::scaling(runs, scaling.options());
    return {scaled.runs.back(), std::nullopt, std::move(scaled)};
  }
  if (runs.size() > 1) return {runs.size() - 1, analysis::diff(runs, {})};
  if (!compare.empty()) throw Error("--compare needs two or more runs");
  return {};
}

void describe(Arguments& arguments) {
  auto& output = arguments.required<std::string>("-o,--output", "The page to write; - for stdout");
  auto& compare = arguments.choice(
      "--compare", "How to compare several runs; by default scaling if their cores differ",
      {"", "diff", "scaling"});
  const ScalingArguments scaling(arguments);
  auto& input = arguments.input("FILE", "A run, or several to compare");
  arguments.action([&, scaling] {
    input.refuse_as_output(output);
    const analysis::Comparison runs(open_runs(input));
    const std::string page = html::page(runs, choose_contents(runs, compare, scaling));
    save_text([&](const text::Sink& sink) { sink(page); }, output);
    return 0;
  });
}

const Command command{"html", "Write a page that works offline: table, flame graph and heat map",
                      "timing-summary html run.h5 -o run.html\n"
                      "timing-summary html old.h5 new.h5 -o change.html\n"
                      "timing-summary html n64.h5 n128.h5 n256.h5 -o scaling.html",
                      describe};

}  // namespace
}  // namespace timing::cli
