// Runs a program, and reads the result that it leaves.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {

inline constexpr double second_ns = 1e9;

struct Job {
  explicit Job(const std::string& command)
      : outcome(scratch.run("export TIMING_OUTPUT=result.h5; " + command)) {
    INFO(command, "\n", outcome.out, outcome.err);
    REQUIRE(outcome.status == 0);
    result = hdf5::open(scratch / "result.h5");
  }

  const Profile& profile() const { return result->profile(); }

  Index timer(std::string_view name) const {
    const Index row = profile().find_timer(name).value_or(no_index);
    REQUIRE_MESSAGE(row != no_index, name);
    return row;
  }

  const Summary& value(std::string_view name, Metric metric) const {
    return profile().timer_values.at(timer(name), metric);
  }

  /// A line for each path, sorted: its names, and the sum over ranks of each metric it has.
  std::string paths(std::initializer_list<Metric> wanted = {Metric::calls}) const {
    std::vector<std::string> lines(profile().paths.size());
    for (Index path = 0; path < lines.size(); ++path) {
      for (const std::string_view name : profile().names_along(path)) {
        lines[path].append(lines[path].empty() ? "" : " > ").append(name);
      }
      for (const Metric metric : wanted) {
        const Summary& cell = profile().path_values.at(path, metric);
        const double unit = info(metric).unit == "ns" ? second_ns : 1;
        if (cell.known()) lines[path] += fmt::format(" {}", cell.sum / unit);
      }
    }
    std::sort(lines.begin(), lines.end());
    std::string text = "\n";
    for (const std::string& line : lines) text += line + '\n';
    return text;
  }

  Scratch scratch;
  Outcome outcome;
  std::unique_ptr<Result> result;
};

}  // namespace timing::test
