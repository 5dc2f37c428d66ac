// The peak resident size, always. On request the regions in which it grew, and GPU memory.
#include <fcntl.h>
#include <sys/resource.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"
#include "libtiming/sources/cuda.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/sources.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::record {
namespace {

std::int64_t status_bytes(const char* field) {
  std::array<char, 8192> status{};
  Descriptor("/proc/self/status", O_RDONLY).read({status.data(), status.size() - 1});
  const char* line = std::strstr(status.data(), field);
  return line == nullptr ? unknown : 1024 * std::atoll(line + std::strlen(field));
}

/// getrusage() would also count the process that launched this one, up to its exec().
std::int64_t peak_bytes() { return status_bytes("\nVmHWM:"); }

/// Returns by how much `highest` rose.
std::int64_t raise_to(std::atomic<std::int64_t>& highest, std::int64_t value) {
  std::int64_t before = highest.load();
  while (before < value && !highest.compare_exchange_weak(before, value)) {
  }
  return std::max<std::int64_t>(0, value - before);
}

struct Peak final : Source {
  void annotate(RankProfile& profile) override { profile.info()[Fact::peak_memory] = peak_bytes(); }
};

/// Growth goes to the innermost region of the first thread that sees it.
class Growth final : public Source {
 public:
  void starting(const Tree& tree, const Node& /*node*/) override { book(tree, tree.current()); }
  void stopped(const Tree& tree, const Node& node, Ticks /*length*/,
               std::size_t overlapped) override {
    book(tree, overlapped > 0 ? tree.current() : node);
  }
  void clearing(const Tree& tree) override { threads_.of(tree).bytes.clear(); }
  void flush() override {
    if (const Tree* tree = this_tree_if_any()) book(*tree, tree->current());
  }

  void annotate(const Tree& tree, Table<std::int64_t>& by_node) override {
    const auto column = by_node.edit(Metric::memory_growth);
    std::fill(column.begin(), column.end(), 0);
    if (const Grown* grown = threads_.find(tree))
      grown->bytes.copy_to(by_node, Metric::memory_growth);
  }

 private:
  struct Grown {
    NodeSums bytes;
  };

  void book(const Tree& tree, const Node& innermost) {
    // The peak is slow to read, and rises only with a page fault.
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    if (raise_to(faults_, usage.ru_minflt + usage.ru_majflt) == 0) return;
    threads_.of(tree).bytes.add(innermost.index, raise_to(peak_, peak_bytes()));
  }

  std::atomic<std::int64_t> faults_ = 0;
  std::atomic<std::int64_t> peak_ = peak_bytes();
  PerTree<Grown> threads_;
};

/// Only a thread with a context can ask the driver, so this looks at starts and stops.
class GpuMemory final : public Source {
 public:
  void starting(const Tree& /*tree*/, const Node& /*node*/) override { look_if_due(); }
  void stopped(const Tree& /*tree*/, const Node& /*node*/, Ticks /*length*/,
               std::size_t /*overlapped*/) override {
    look_if_due();
  }
  void flush() override {
    look();
    if (most_ == unknown && !noted_.exchange(true))
      note_problem(problem::source_missing, "GPU memory", "no timing thread had a CUDA context");
  }
  void annotate(RankProfile& profile) override { profile.info()[Fact::gpu_memory] = most_; }

 private:
  void look() { raise_to(most_, cuda::memory_in_use().value_or(unknown)); }

  void look_if_due() {
    static thread_local Ticks due = 0;
    const Ticks now = clock::now();
    if (now < due) return;
    look();
    const Ticks after = clock::now();
    due = after + std::min(20 * (after - now), longest_pause_);
  }

  const Ticks longest_pause_ = clock::scale().ticks(1'000'000);
  std::atomic<std::int64_t> most_ = unknown;
  std::atomic<bool> noted_ = false;
};

}  // namespace

std::int64_t resident_bytes() { return status_bytes("\nVmRSS:"); }

void start_memory() {
  add_source(*new Peak);
  if (flag_setting("TIMING_MEMORY")) {
    if (peak_bytes() != unknown) {
      add_listener(*new Growth);
    } else {
      note_problem(problem::source_missing, "Memory growth", "/proc/self/status has no VmHWM");
    }
  }
  if (flag_setting("TIMING_GPU_MEMORY")) {
    if (cuda::driver() != nullptr) {
      add_listener(*new GpuMemory);
    } else {
      note_problem(problem::source_missing, "GPU memory", cuda::no_driver);
    }
  }
}

}  // namespace timing::record
