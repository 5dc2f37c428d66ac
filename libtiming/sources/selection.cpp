#include "libtiming/sources/selection.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "libtiming/record/name_key.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "writers/text/names.hpp"

namespace timing::record {
namespace {

std::vector<std::string> items_of(std::string_view list) {
  std::vector<std::string> items;
  for (const std::string& item : text::split(list, ',')) {
    const std::size_t first = item.find_first_not_of(' ');
    if (first != std::string::npos) items.emplace_back(trimmed(&item[first], item.size() - first));
  }
  return items;
}

}  // namespace

std::vector<std::string> list_setting(const char* variable) {
  return items_of(text_setting(variable));
}

std::int64_t count_setting(const char* variable, std::int64_t otherwise) {
  const auto number = number_setting(variable);
  return number ? static_cast<std::int64_t>(std::min(*number, 1e18)) : otherwise;
}

RankSet::RankSet(const char* variable, std::string_view otherwise) {
  const std::string_view given = text_setting(variable);
  if (parse(given)) return;
  if (!given.empty()) note_problem(problem::bad_setting, variable, given);
  parse(otherwise);
}

bool RankSet::parse(std::string_view text) {
  ranges_.clear();
  for (const std::string& item : items_of(text)) {
    Range& range = ranges_.emplace_back(Range{0, std::numeric_limits<std::int32_t>::max()});
    if (item == "all") continue;
    const char* end = item.data() + item.size();
    auto read = std::from_chars(item.data(), end, range.first);
    range.last = range.first;
    if (read.ec == std::errc{} && *read.ptr == '-')
      read = std::from_chars(read.ptr + 1, end, range.last);
    if (read.ec != std::errc{} || read.ptr != end || range.first < 0 || range.last < range.first)
      return false;
  }
  return !ranges_.empty();
}

bool RankSet::has_this_rank() const {
  return std::any_of(ranges_.begin(), ranges_.end(), [rank = place().rank](const Range& range) {
    return range.first <= rank && rank <= range.last;
  });
}

std::int64_t RankSet::size() const {
  std::int64_t count = 0;
  for (const Range& range : ranges_)
    count += std::max(0, std::min(range.last, place().ranks - 1) - range.first + 1);
  return count;
}

}  // namespace timing::record
