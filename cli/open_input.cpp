#include "cli/open_input.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "writers/hdf5/hdf5.hpp"
#include "writers/logs/logs.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/snapshot/snapshot.hpp"

namespace timing::cli {

bool is_result_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && hdf5::is_hdf5(path);
}

std::unique_ptr<Result> open_input(const std::vector<std::string>& paths, std::optional<int> run) {
  if (paths.empty()) throw Error("no file to read");
  for (const std::string& path : paths) {
    auto parts = snapshot::open_if_unfinished(path);
    if (!parts && !is_result_file(path)) continue;
    if (paths.size() > 1) {
      throw Error(fmt::format("{} is a whole run, so it cannot be read with other files", path));
    }
    return parts ? std::move(parts) : hdf5::open(path);
  }
  // A job that finishes replaces its parts with the result, perhaps while `status` watches them.
  const std::string result = snapshot::result_path(paths.front());
  if (paths.size() == 1 && is_result_file(result)) {
    return hdf5::open(result);
  }
  return logs::open(paths, run);
}

}  // namespace timing::cli
