// A line on stdout at each start and stop, in the form of DBCSR, CP2K or Quantum ESPRESSO.
#include "libtiming/sources/trace.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <unistd.h>

#include <cstdio>
#include <limits>

#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/sources/cuda.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/selection.hpp"
#include "libtiming/sources/sources.hpp"
#include "writers/text/names.hpp"

namespace timing::record {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

constinit std::atomic<TraceForm> adapter_form = TraceForm::dbcsr;
constinit std::atomic<std::int64_t> adapter_depth = no_limit;

std::optional<TraceForm> form_setting() {
  const std::string_view form = text_setting("TIMING_TRACE");
  if (form == "dbcsr") return TraceForm::dbcsr;
  if (form == "cp2k") return TraceForm::cp2k;
  if (form == "qe") return TraceForm::qe;
  return std::nullopt;
}

struct Event {
  const Node& node;
  std::int64_t depth;
  std::int64_t calls;           ///< Of this name on this thread, so far.
  std::optional<Ticks> length;  ///< For a stop.
};

std::string qe_line(const Event& event) {
  return fmt::format("{:3} depth={:2} {}_clock {}\n", place().rank, event.depth - 1,
                     event.length ? "stop" : "start", text::printable(event.node.name->text));
}

std::string dbcsr_line(const Event& event, TraceForm form) {
  constexpr std::int64_t mebibyte = 1 << 20;
  const std::string seconds =
      event.length ? fmt::format("{:.3f}", clock::scale().ns(*event.length) / 1e9) : "start";
  const char* unit = form == TraceForm::dbcsr && !event.length ? "MiB" : "MB";
  // DBCSR has 0 for a process that uses no GPU.
  return fmt::format(" {:06}:{:06}{}{:{}}{:4} {:6} {}{:>12} Hostmem: {} {} GPUmem: {} {}\n",
                     place().rank, place().ranks, event.length ? "<<" : ">>", "",
                     std::max<std::int64_t>(1, 3 * event.depth - 7), event.depth, event.calls,
                     text::printable(event.node.name->text), seconds,
                     (resident_bytes() + mebibyte - 1) / mebibyte, unit,
                     cuda::memory_in_use().value_or(0) / mebibyte, unit);
}

class Trace final : public Source {
 public:
  void starting(const Tree& tree, const Node& node) override {
    const std::int64_t calls = ++for_timer(calls_.of(tree).by_timer, node.id);
    show({node, static_cast<std::int64_t>(tree.depth() + 1), calls, std::nullopt});
  }

  void stopped(const Tree& tree, const Node& node, Ticks length, std::size_t overlapped) override {
    const std::int64_t calls = for_timer(calls_.of(tree).by_timer, node.id);
    // QE counts open clocks, whichever of them ends.
    const std::size_t depth = tree.depth() + 1 - (form() == TraceForm::qe ? 0 : overlapped);
    show({node, static_cast<std::int64_t>(depth), calls, length});
  }

 private:
  struct Calls {
    std::vector<std::int64_t> by_timer;
  };

  TraceForm form() const { return form_.value_or(adapter_form); }

  bool selected(const Event& event) const {
    const auto matches = [&](const std::string& pattern) {
      return fnmatch(pattern.c_str(), event.node.name->text.c_str(), 0) == 0;
    };
    return event.calls < call_limit_ &&
           event.depth <= (depth_ == unknown ? adapter_depth.load() : depth_) &&
           ranks_.has_this_rank() &&
           (names_.empty() || std::any_of(names_.begin(), names_.end(), matches));
  }

  void show(const Event& event) const {
    if (!selected(event)) return;
    std::fflush(stdout);
    print(STDOUT_FILENO, form() == TraceForm::qe ? qe_line(event) : dbcsr_line(event, form()));
  }

  const std::optional<TraceForm> form_ = form_setting();
  const std::int64_t call_limit_ = count_setting("TIMING_TRACE_MAX", no_limit);
  const std::int64_t depth_ = count_setting("TIMING_TRACE_DEPTH", unknown);
  const std::vector<std::string> names_ = list_setting("TIMING_TRACE_NAMES");
  const RankSet ranks_{"TIMING_TRACE_RANKS", "0"};
  PerTree<Calls> calls_;
};

}  // namespace

void set_trace_form(TraceForm form) { adapter_form = form; }
void set_trace_max_depth(std::int64_t depth) { adapter_depth = depth; }

void start_trace() {
  if (flag_setting("TIMING_TRACE")) add_listener(*new Trace);
}

}  // namespace timing::record
