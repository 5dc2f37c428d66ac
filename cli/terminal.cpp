#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "libtiming/profile/result.hpp"
#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

using namespace std::chrono_literals;

constexpr const char* wipe_line = "\r\x1b[K";

bool takes_escapes(int descriptor) {
  const char* const terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (terminal == nullptr || std::strcmp(terminal, "dumb") != 0);
}

}  // namespace

bool print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return true;
  }
  if (errno == EPIPE) return false;
  throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
}

void tell(std::string_view message) {
  std::fprintf(stderr, "timing-summary: %s\n", text::printable(message).c_str());
}

bool prints_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool use_colour() {
  const char* const no_colour = std::getenv("NO_COLOR");
  return takes_escapes(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0');
}

Progress::Progress(std::string task, std::uint64_t total)
    : task_(std::move(task)),
      total_(std::max<std::uint64_t>(total, 1)),
      due_(std::chrono::steady_clock::now() + 500ms),
      on_terminal_(takes_escapes(STDERR_FILENO)) {}

Progress::~Progress() {
  if (shown_) std::fputs(wipe_line, stderr);
}

void Progress::advance(std::uint64_t amount) {
  done_ = std::min(done_ + amount, total_);
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) return;
  due_ = now + 100ms;
  shown_ = true;
  const auto line =
      fmt::format("{}{}: {}%", wipe_line, text::printable(task_), 100 * done_ / total_);
  std::fputs(line.c_str(), stderr);
}

}  // namespace timing::cli
