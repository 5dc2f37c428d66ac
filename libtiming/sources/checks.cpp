// Dr.Hook's checks: stack use, heap maxima, and time that no region covers. They print on stderr.
#include <execinfo.h>
#include <fmt/format.h>
#include <malloc.h>
#include <strings.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <map>

#include "libtiming/record/record.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/selection.hpp"
#include "libtiming/sources/sources.hpp"
#include "writers/text/names.hpp"

namespace timing::record {
namespace {

constexpr const char* ranks_variable = "TIMING_CHECK_RANKS";

std::string shown(const Node& node) { return text::printable(node.name->text); }

/// Measured at each start, from where the stack was at the thread's first.
class StackCheck final : public Source {
 public:
  void starting(const Tree& tree, const Node& node) override {
    static thread_local std::intptr_t first = 0;
    static thread_local std::intptr_t deepest = 0;
    const auto here = std::bit_cast<std::intptr_t>(__builtin_frame_address(0));
    if (first == 0) first = here;
    if (first - here <= deepest) return;
    deepest = first - here;
    if (!ranks_.has_this_rank()) return;
    print(STDERR_FILENO, fmt::format("STACKCHECK Max stack usage by thread{:3} ={:12}  {}\n",
                                     tree.thread() + 1, deepest, shown(node)));
  }

 private:
  const RankSet ranks_{ranks_variable, "all"};
};

/// Bytes that malloc has handed out, in all threads.
std::size_t heap_bytes() {
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  const struct mallinfo heap = mallinfo();  // Its counts wrap at 4 GiB.
  return std::size_t{static_cast<unsigned>(heap.uordblks)} + static_cast<unsigned>(heap.hblkhd);
#endif
}

/// Looks at each start and stop of the first thread.
class HeapCheck final : public Source {
 public:
  explicit HeapCheck(bool traceback) : traceback_(traceback) {}

  void starting(const Tree& tree, const Node& node) override { look(tree, node, "beg"); }
  void stopped(const Tree& tree, const Node& node, Ticks /*length*/,
               std::size_t /*overlapped*/) override {
    look(tree, node, "end");
  }

 private:
  void look(const Tree& tree, const Node& node, const char* end) {
    if (tree.thread() != 0 || !ranks_.has_this_rank()) return;
    const std::size_t bytes = heap_bytes();
    if (bytes <= most_) return;
    print(STDERR_FILENO, fmt::format(" HEAPCHECK Max heap at {} of routine ={:21}  {}\n", end,
                                     bytes, shown(node)));
    if (traceback_) {
      say(describe_stack());
      std::array<void*, 64> frames{};
      backtrace_symbols_fd(frames.data(), backtrace(frames.data(), frames.size()), STDERR_FILENO);
    }
    // What the report itself allocated is no new maximum of the program's.
    most_ = std::max(bytes, heap_bytes());
  }

  const bool traceback_;
  const RankSet ranks_{ranks_variable, "0"};
  std::atomic<std::size_t> most_ = 0;
};

/// Watches the first thread; the others are idle between parallel regions as a matter of course.
class GapCheck final : public Source {
 public:
  explicit GapCheck(double seconds)
      : least_ns_(static_cast<std::int64_t>(std::min(seconds, 1e9) * 1e9)) {}

  void starting(const Tree& tree, const Node& node) override {
    pass(tree, {&node, true}, tree.depth());
  }
  void stopped(const Tree& tree, const Node& node, Ticks /*length*/,
               std::size_t /*overlapped*/) override {
    pass(tree, {&node, false}, tree.depth() + 1);
  }

 private:
  struct Boundary {
    const Node* node = nullptr;
    bool is_start = false;

    std::string text() const {
      return fmt::format("the {} of \"{}\"", is_start ? "start" : "stop", shown(*node));
    }
  };
  struct Thread {
    Boundary latest;
    Ticks at = 0;
    std::map<std::string, std::int64_t> longest_ns;  ///< By where the gap is.
  };

  /// `depth` regions were open since the boundary before.
  void pass(const Tree& tree, Boundary boundary, std::size_t depth) {
    if (tree.thread() != 0) return;
    Thread& thread = threads_.of(tree);
    if (thread.latest.node != nullptr && depth <= ignored_depth_)
      report(thread, boundary, clock::scale().ns(clock::now() - thread.at));
    thread.latest = boundary;
    thread.at = clock::now();
  }

  void report(Thread& thread, Boundary end, std::int64_t ns) const {
    if (ns < least_ns_ || !ranks_.has_this_rank()) return;
    const std::string where = thread.latest.text() + " and " + end.text();
    std::int64_t& longest_ns = thread.longest_ns[where];
    if (ns <= longest_ns) return;
    longest_ns = ns;
    say(fmt::format("rank {}: no region covers {:.3f} s between {}", place().rank, ns / 1e9,
                    where));
  }

  const std::int64_t least_ns_;
  const std::size_t ignored_depth_ = count_setting("TIMING_GAP_DEPTH", 0);
  const RankSet ranks_{ranks_variable, "all"};
  PerTree<Thread> threads_;
};

/// libtiming's variable if it is set, else Dr.Hook's.
const char* either(const char* ours, const char* theirs) {
  return text_setting(ours).empty() ? theirs : ours;
}

}  // namespace

void start_checks() {
  if (flag_setting(either("TIMING_STACKCHECK", "DR_HOOK_STACKCHECK")))
    add_listener(*new StackCheck);
  if (const char* heap = either("TIMING_HEAPCHECK", "DR_HOOK_HEAPCHECK"); flag_setting(heap)) {
    if (heap_bytes() > 0) {
      add_listener(*new HeapCheck(strcasecmp(text_setting(heap).data(), "trb") == 0));
    } else {
      note_problem(problem::source_missing, "Heap maxima", "malloc is not the C library's");
    }
  }
  const double gap_seconds = number_setting("TIMING_GAP_SECONDS").value_or(0);
  if (gap_seconds > 0) add_listener(*new GapCheck(gap_seconds));
}

}  // namespace timing::record
