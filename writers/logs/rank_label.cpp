#include "writers/logs/rank_label.hpp"

#include "writers/logs/fields.hpp"

namespace timing::logs {
namespace {

struct Label {
  std::size_t size = 0;
  std::int64_t rank = unknown;
  /// mpiexec labels each piece that it reads from a rank, even one that continues a line.
  bool repeats = false;
};

Label find_label(std::string_view line) {
  const auto up_to = [&](std::string_view rest) { return line.size() - rest.size(); };
  if (const std::size_t tag = line.find("<std"); tag != npos) {
    std::string_view rest = line.substr(tag);
    if (take(rest, "<stdout>:") || take(rest, "<stderr>:")) {
      return {up_to(rest), count_after(line.substr(0, tag), ","), true};
    }
  }
  std::string_view rest = line;
  const bool bracket = take(rest, "[");
  const std::int64_t rank = take_count(rest).value_or(unknown);
  if (rank == unknown || !rest.starts_with(bracket ? ']' : ':')) return {};
  rest.remove_prefix(1);
  if (rest.starts_with(' ')) {
    rest.remove_prefix(1);
  } else if (!trim(rest).empty()) {
    return {};
  }
  return {up_to(rest), rank, bracket};
}

/// A file that two processes wrote at once has holes, which read as NUL. A terminal's capture has
/// colour codes, and text from a mail or a web page has no-break spaces.
constexpr std::string_view no_break_space = "\xC2\xA0";

bool has_noise(std::string_view line) {
  return line.find('\0') != npos || line.find('\x1b') != npos || contains(line, no_break_space);
}

std::string without_noise(std::string_view line) {
  std::string clean;
  while (!line.empty()) {
    std::size_t size = 1;
    if (line.starts_with(no_break_space)) {
      clean += ' ';
      size = no_break_space.size();
    } else if (line.starts_with("\x1b[")) {
      size = std::min(line.find_first_not_of("0123456789;", 2), line.size() - 1) + 1;
    } else if (line.front() != '\0') {
      clean += line.front();
    }
    line.remove_prefix(size);
  }
  return clean;
}

}  // namespace

Unlabelled remove_label(std::string_view line, std::string& storage) {
  if (has_noise(line)) {
    storage = without_noise(line);
    line = storage;
  }
  const Label label = find_label(line);
  const std::string_view text = line.substr(0, label.size);
  line.remove_prefix(label.size);
  if (label.repeats && contains(line, text)) {
    std::string joined;
    while (const auto rest = after(line, text)) {
      joined += line.substr(0, line.size() - rest->size() - text.size());
      line = *rest;
    }
    joined += line;
    storage = std::move(joined);
    line = storage;
  }
  return {trim_end(line), label.rank};
}

}  // namespace timing::logs
