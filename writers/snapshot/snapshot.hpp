// Reads the parts that a job has saved beside its result.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "libtiming/profile/result.hpp"

namespace timing::snapshot {

/// The path may be a parts folder, a file in one, or the result that the job has not written. A
/// result that is older than the parts beside it is an earlier run's, and the parts are read.
/// Null for any other path. Throws Error if no record is whole.
std::unique_ptr<Result> open_if_unfinished(const std::filesystem::path& path);

/// One run's parts in a folder. Throws Error if no record is whole.
std::unique_ptr<Result> open_run(const std::filesystem::path& folder, std::string_view run);

}  // namespace timing::snapshot
