#include "cli/open_input.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "writers/hdf5/hdf5.hpp"
#include "writers/logs/logs.hpp"

namespace timing::cli {
namespace {

/// A look at the start of a pipe would take those bytes from the log reader.
bool is_result_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && hdf5::is_hdf5(path);
}

}  // namespace

std::unique_ptr<Result> open_input(const std::vector<std::string>& paths, std::optional<int> run) {
  if (paths.empty()) throw Error("no file to read");
  for (const std::string& path : paths) {
    if (!is_result_file(path)) continue;
    if (paths.size() > 1) {
      throw Error(fmt::format("{} is a whole run, so it cannot be read with other files", path));
    }
    return hdf5::open(path);
  }
  return logs::open(paths, run);
}

}  // namespace timing::cli
