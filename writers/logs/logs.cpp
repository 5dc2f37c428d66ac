#include "writers/logs/logs.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace timing::logs {

std::unique_ptr<Result> open(const std::vector<std::string>& paths, std::optional<int> /*run*/) {
  const std::string& path = paths.front();
  std::ifstream file(path);
  if (!file) {
    throw Error(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  }
  if (file.peek() == EOF) throw Error(fmt::format("{} is empty", path));
  throw Error(fmt::format("{} is not a libtiming result", path));
}

}  // namespace timing::logs
