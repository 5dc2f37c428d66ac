#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::cli {

/// False for a pipe: a look at its start would take those bytes from the log reader.
bool is_result_file(const std::string& path);

/// One run: a result file, a log, or a set of Dr.Hook profiles. `run` counts from 1 and picks one
/// of several runs in a log. Throws Error.
std::unique_ptr<Result> open_input(const std::vector<std::string>& paths, std::optional<int> run);

}  // namespace timing::cli
