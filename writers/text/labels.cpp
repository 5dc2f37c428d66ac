#include "writers/text/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "writers/text/names.hpp"

namespace timing::text {
namespace {

/// How many labels look like each. Padding hides blanks at the ends.
class Looks {
 public:
  int& operator[](std::string_view label) {
    label.remove_prefix(std::min(label.find_first_not_of(' '), label.size()));
    return counts_[std::string(label.substr(0, label.find_last_not_of(' ') + 1))];
  }

 private:
  std::unordered_map<std::string, int> counts_;
};

}  // namespace

Labels whole_labels(const View& view, const std::vector<Index>& timers, Blanks blanks) {
  Labels labels{std::vector<std::string>(view.profile().timers.size())};
  Looks looks;
  for (const Index timer : timers) {
    std::string& label = labels.of_timer[timer];
    if (!label.empty()) continue;
    std::string name = view.name(timer).empty() ? "(unnamed)" : printable(view.name(timer));
    if (blanks == Blanks::underscore) name = replaced(std::move(name), " ", '_');
    label = name;
    while (++looks[label] > 1) {
      label = fmt::format("{}#{}", name, label == name ? looks[name] : ++looks[name]);
    }
    labels.width = std::max(labels.width, display_width(label));
  }
  return labels;
}

Labels cut_labels(const View& view, const std::vector<Index>& timers, std::size_t width,
                  Blanks blanks) {
  Labels labels = whole_labels(view, timers, blanks);
  labels.width = view.options().wide ? std::max(labels.width, width) : width;
  Looks looks;
  for (const std::string& label : labels.of_timer) {
    if (!label.empty()) ++looks[cut(label, width)];
  }
  for (const std::string& label : labels.of_timer) {
    if (looks[cut(label, width)] > 1) labels.width = std::max(labels.width, display_width(label));
  }
  for (std::string& label : labels.of_timer) label.resize(cut(label, labels.width).size());
  return labels;
}

Labels short_labels(const View& view, const std::vector<Index>& timers, std::size_t width) {
  Labels labels = whole_labels(view, timers);
  if (view.options().wide || labels.width <= width) return labels;
  labels.width = width;
  Looks looks;
  for (const std::string& label : labels.of_timer) {
    if (!label.empty()) ++looks[shorten(label, width)];
  }
  int numbered = 0;
  for (std::string& label : labels.of_timer) {
    if (display_width(label) <= width) continue;
    std::string number;
    if (looks[shorten(label, width)] > 1) {
      number = fmt::format(" [{}]", ++numbered);
      labels.legend += fmt::format("[{}] {}\n", numbered, label);
    }
    label = shorten(label, width - number.size()).append(number);
  }
  return labels;
}

}  // namespace timing::text
