#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace timing::test {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// An empty temporary folder in which to run commands. It is removed with this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  void write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;
  /// The names in the folder, sorted.
  std::vector<std::string> list() const;

  /// Runs a shell command here, with the build's programs and test programs first on PATH, and
  /// ends it after five minutes with status 124.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
/// How often `part` occurs in `text`.
int count(std::string_view text, std::string_view part);
inline bool contains(std::string_view text, std::string_view part) { return count(text, part) > 0; }

#ifdef TIMING_MPIEXEC
/// The start of a command that launches `ranks` ranks, with a trailing blank.
std::string mpiexec(int ranks);
#endif

}  // namespace timing::test
