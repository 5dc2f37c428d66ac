// How commands talk to the user.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace timing::cli {

/// Writes to stdout and flushes. Returns false, quietly, once the reader has closed the pipe.
/// Throws Error for any other failure, such as a full disk.
bool print(std::string_view text);

/// One line on stderr, after the program's name. The message may hold any bytes.
void tell(std::string_view message);

bool prints_to_terminal();

/// Whether stdout is a terminal that takes colour, and NO_COLOR is unset or empty.
bool use_colour();

/// A line on stderr that counts up, and is wiped at the end. It appears only on a terminal, and
/// only once the work has taken half a second.
class Progress {
 public:
  Progress(std::string task, std::uint64_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::uint64_t amount = 1);

 private:
  std::string task_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  std::chrono::steady_clock::time_point due_;
  bool on_terminal_;
  bool shown_ = false;
};

}  // namespace timing::cli
