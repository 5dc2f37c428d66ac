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
  if (const std::size_t tag = line.find("<std"); tag != std::string_view::npos) {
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

}  // namespace

Unlabelled remove_label(std::string_view line, std::string& storage) {
  // A file that two processes wrote at once has holes, which read as NUL.
  if (line.find('\0') != std::string_view::npos) {
    storage = line;
    std::erase(storage, '\0');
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
