#include <fmt/format.h>

#include "writers/analysis/run.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

std::string describe_limit(const Problem& problem, const std::string& how_often,
                           const std::string& where) {
  if (problem.name == "memory") {
    return fmt::format("Memory ran out {} on {}, so some timings are missing.", how_often, where);
  }
  const bool pooled = problem.name == "paths" || problem.name == "depth" ||
                      problem.name == "names" || problem.name == "name length";
  return fmt::format("The limit on {} was passed {} on {}{}.", printable(problem.name), how_often,
                     where,
                     pooled ? fmt::format("; those calls are in the row {}", pooled_name) : "");
}

std::string describe(const Problem& problem) {
  const std::string name = in_quotes(problem.name);
  const std::string how_often = counted(static_cast<double>(problem.count), "time");
  const std::string where =
      problem.ranks > 1
          ? fmt::format("{} (first on rank {})", counted(problem.ranks, "rank"), problem.first_rank)
          : fmt::format("rank {}", problem.first_rank);
  if (problem.kind == problem::unmatched_stop) {
    return fmt::format("{} was stopped {} without a start{}, on {}.", name, how_often,
                       problem.detail.empty() ? "" : ", inside " + in_quotes(problem.detail),
                       where);
  }
  if (problem.kind == problem::limit) return describe_limit(problem, how_often, where);
  if (problem.kind == problem::unknown_id) {
    return fmt::format("The id {}, which timing_register never gave, was ignored {} on {}.",
                       printable(problem.name), how_often, where);
  }
  if (problem.kind == problem::bad_setting) {
    return fmt::format("The value {} of {} is not valid, and was ignored on {}.",
                       in_quotes(problem.detail), name, where);
  }
  if (problem.kind == problem::local_only) {
    return fmt::format("This result was written outside MPI, so it has the timings of {} only.",
                       where);
  }
  const std::string detail = problem.detail.empty() ? "" : ": " + printable(problem.detail);
  if (problem.kind == problem::source_missing) {
    return fmt::format("{} could not be measured on {}{}.", name, where, detail);
  }
  return fmt::format("Problem on {}: {}{}{}.", where, replaced(printable(problem.kind), "_", ' '),
                     problem.name.empty() ? "" : " " + name, detail);
}

}  // namespace

std::vector<std::string> problem_findings(const Profile& profile) {
  constexpr std::size_t most_problems = 8;
  std::vector<Problem> problems = profile.problems;
  analysis::sort_largest_first(
      problems, [](const Problem& problem) { return static_cast<double>(problem.count); });
  std::vector<std::string> out;
  for (std::size_t at = 0; at < std::min(problems.size(), most_problems); ++at) {
    out.push_back(describe(problems[at]));
  }
  if (problems.size() > most_problems) {
    out.push_back(
        fmt::format("`timing-summary export --format json` lists {}.",
                    counted(static_cast<double>(problems.size() - most_problems), "more problem")));
  }
  return out;
}

}  // namespace timing::text
