#include "tests/support/scratch.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace timing::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "timing-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
  path_ = root_ / "work";
  fs::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Scratch::write(std::string_view name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
}

std::string Scratch::read(std::string_view name) const { return read_file(path_ / name); }

std::vector<std::string> Scratch::list() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path_)) names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

Outcome Scratch::run(const std::string& command) const {
  std::ofstream(root_ / "command") << command << '\n';
  // Open MPI wants permission to run as root, and on more ranks than there are cores. Debian
  // also turns off the one-sided transport that works on every kernel.
  const std::string line = fmt::format(
      "cd '{}' && PATH='{}:{}':\"$PATH\" OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
      "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_osc=^ucx "
      "timeout 300 bash ../command </dev/null >../out 2>../err",
      path_.string(), TIMING_BIN_DIR, TIMING_TEST_BIN_DIR);
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(root_ / "out"), read_file(root_ / "err")};
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

int count(std::string_view text, std::string_view part) {
  int found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++found;
  }
  return found;
}

#ifdef TIMING_MPIEXEC
std::string mpiexec(int ranks) { return fmt::format("'{}' -n {} ", TIMING_MPIEXEC, ranks); }
#endif

}  // namespace timing::test
