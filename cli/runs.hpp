// What the commands that analyse and compare runs share.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "writers/analysis/comparison.hpp"
#include "writers/analysis/scaling.hpp"

namespace timing::cli {

/// Each path as a run of its own, except that the Dr.Hook profiles NAME.1, NAME.2, ... are one.
std::vector<analysis::Run> open_runs(const Input& input);

/// The value of --top as a number of rows: 0 stands for all.
std::size_t row_limit(int top);

/// A number that is not negative, with or without `suffix`. Throws Error, which names `option`.
double parse_amount(std::string_view text, std::string_view suffix, std::string_view option);

/// Declares --weak and --cores.
class ScalingArguments {
 public:
  explicit ScalingArguments(Arguments& arguments);
  bool given() const { return weak_ || !cores_.empty(); }
  analysis::ScalingOptions options() const;

 private:
  const bool& weak_;
  const std::string& cores_;
};

}  // namespace timing::cli
