// For the commands that write a result file.
#pragma once

#include <filesystem>
#include <string>

#include "cli/command.hpp"
#include "writers/files/atomic_file.hpp"

namespace timing::cli {

/// `import -o drhook.prof.*` names a log as the output, so only a result file is ever replaced.
void check_output(const std::string& output, const Input& input);

std::filesystem::path save_result(const Result& result, const std::filesystem::path& path,
                                  Existing existing);

}  // namespace timing::cli
