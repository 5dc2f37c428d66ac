// The timing tables in other programs' output. docs/logs.md says what is read from each.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::logs {

/// Reads one output of Quantum ESPRESSO, CP2K or DBCSR, or the Dr.Hook profiles of one run. Each
/// file is read once from start to end, so it may be a pipe. `run` counts from 1 and picks one of
/// several runs in a file. Throws Error.
std::unique_ptr<Result> open(const std::vector<std::string>& paths, std::optional<int> run = {});

}  // namespace timing::logs
