#include "writers/folded/folded.hpp"

#include <fmt/format.h>

#include "writers/text/labels.hpp"
#include "writers/text/names.hpp"
#include "writers/text/selection.hpp"

namespace timing::folded {

void write(const text::View& view, const text::Sink& sink) {
  text::require_self_times(view, "folded");
  auto names = text::whole_labels(view, text::first_indices(view.profile().timers.size())).of_timer;
  for (std::string& name : names) name = text::join(text::split(name, ';'), "\\x3b");

  std::string stack;
  std::vector<std::size_t> ends{0};  // Of the stack's text at each depth.
  for (const text::Frame& frame : text::frames(view)) {
    ends.resize(frame.depth + 1);
    stack.resize(ends.back());
    stack += (frame.depth == 0 ? "" : ";") + names[frame.timer];
    ends.push_back(stack.size());
    if (frame.self_ns > 0.5) sink(fmt::format("{} {:.0f}\n", stack, frame.self_ns));
  }
}

}  // namespace timing::folded
