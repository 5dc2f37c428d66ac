// Device time of regions, by a pair of events on the caller's stream.
#include "libtiming/sources/gpu.hpp"

#include <timing/gpu.h>

#include <cstdlib>
#include <mutex>

#include "libtiming/record/guard.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/sources/gpu_events.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

struct OpenCall {
  const Node* node;
  std::int64_t call;  ///< Which call of the node it is.
  std::size_t depth;
  std::optional<GpuEvents::Mark> start;
};

struct ThreadState {
  std::mutex mutex;  ///< Contended only while another thread flushes.
  GpuEvents events;
  std::vector<OpenCall> open;
};

struct Gpu final : Source {
  Gpu() { add_source(*this); }
  void clearing(const Tree& tree) override {
    ThreadState* state = in_forked_child() ? nullptr : threads.find(tree);
    if (state == nullptr) return;
    const std::lock_guard lock(state->mutex);
    for (const OpenCall& call : std::exchange(state->open, {})) {
      if (call.start) state->events.release(*call.start);
    }
    state->events.clear();
  }
  void flush() override { flush_gpu(); }
  void annotate(const Tree& tree, Table<std::int64_t>& by_node) override {
    if (const ThreadState* state = threads.find(tree)) {
      state->events.ns().copy_to(by_node, Metric::gpu);
      state->events.calls().copy_to(by_node, Metric::gpu_calls);
    }
  }

  PerTree<ThreadState> threads;
};

constinit std::atomic<bool> used = false;

Gpu& gpu() {
  static Gpu& instance = *new Gpu;
  return instance;
}

bool has_driver(Device device) {
  if (cuda::driver() != nullptr) return true;
  static constinit std::atomic<bool> noted = false;
  if (device == Device::required && !noted.load() && !noted.exchange(true))
    note_gpu_problem(cuda::no_driver);
  return false;
}

void open_call(const Tree& tree, void* stream, Device device) {
  const Node& node = tree.current();
  ThreadState& state = gpu().threads.of(tree);
  const std::lock_guard lock(state.mutex);
  std::erase_if(state.open, [&](const OpenCall& call) {
    const bool ended_by_plain_stop =
        call.node->id == node.id && (!node.recursive() || call.depth >= tree.depth());
    if (ended_by_plain_stop && call.start) state.events.release(*call.start);
    return ended_by_plain_stop;
  });
  const auto start = state.events.mark(stream, device == Device::optional);
  state.open.push_back({&node, node.calls.peek(), tree.depth(), start});
  // CUDA is running by now, so this handler comes before those that shut it down.
  if (start && !used.load() && !used.exchange(true)) std::atexit(flush_gpu);
}

/// False if an ordinary stop ended the call, and the open one of that name is a later one.
bool still_open(const OpenCall& call, const Tree& tree) {
  if (call.node->recursive()) return true;
  if (call.node->calls.peek() != call.call) return false;
  if (call.node->time.peek() < 0) return true;
  // It may have outlived the region around it, and so go on in another node.
  const auto stack = tree.stack();
  return std::any_of(stack.begin(), stack.end(), [&](const Node* node) {
    return node->id == call.node->id && node->carried > 0;
  });
}

/// Returns the event at the stop, if one was recorded.
std::optional<GpuEvents::Mark> close_call(const Tree& tree, ThreadState& state,
                                          std::string_view name, void* stream) {
  const auto found =
      std::find_if(state.open.rbegin(), state.open.rend(),
                   [key = NameKey(name)](const OpenCall& call) { return call.node->is(key); });
  if (found == state.open.rend()) return std::nullopt;
  const OpenCall call = *found;
  state.open.erase(std::next(found).base());
  if (!call.start) return std::nullopt;
  const auto stop = still_open(call, tree) ? state.events.mark(stream, false) : std::nullopt;
  if (!stop) {
    state.events.release(*call.start);
    return std::nullopt;
  }
  const bool nested = std::any_of(state.open.rbegin(), state.open.rend(),
                                  [&](const OpenCall& outer) { return outer.node == call.node; });
  state.events.add_call(*call.start, *stop, stream, call.node->index, nested);
  return stop;
}

}  // namespace

timing_id start_gpu(std::string_view name, void* stream, Reentry reentry, Device device) noexcept {
  if (is_off()) return 0;
  bool on_device = false;
  guarded([&] { on_device = this_tree() != nullptr && has_driver(device); });
  const timing_id id = start(name, reentry);
  if (!on_device || id == 0 || id == pooled_id) return id;
  const Tree& tree = *this_tree_if_any();
  if (tree.allows_hot_path()) guarded([&] { open_call(tree, stream, device); });
  return id;
}

bool stop_gpu(std::string_view name, void* stream) noexcept {
  const Tree* tree = this_tree_if_any();
  if (tree == nullptr || !used.load() || in_forked_child() || !tree->allows_hot_path())
    return stop(name);
  std::optional<GpuEvents::Mark> mark;
  guarded([&] {
    ThreadState& state = gpu().threads.of(*tree);
    const std::lock_guard lock(state.mutex);
    mark = close_call(*tree, state, name, stream);
  });
  const bool stopped = stop(name);
  guarded([&] {
    ThreadState& state = gpu().threads.of(*tree);
    const std::lock_guard lock(state.mutex);
    if (mark) state.events.collect(*mark, stream);
  });
  return stopped;
}

void flush_gpu() noexcept {
  if (!used.load() || in_forked_child()) return;
  guarded([] {
    auto waiting = gpu().threads.all();
    // A kernel may run for ever, and exit() may have interrupted the holder of a lock.
    const bool all_read = poll_for(10, [&] {
      std::erase_if(waiting, [](const auto& thread) {
        const std::unique_lock lock(thread.state->mutex, std::try_to_lock);
        return lock && thread.state->events.collect_all();
      });
      return waiting.empty();
    });
    if (!all_read) note_gpu_problem("some calls were still running on the device when read");
  });
}

std::optional<GpuReading> read_gpu(const Name& name) {
  if (!used.load()) return std::nullopt;
  flush_gpu();
  std::map<const Tree*, std::int64_t> thread_ns;
  GpuReading rank;
  for (const Node* node = name.nodes; node != nullptr; node = node->same_name) {
    if (node->tree->apart() || node->tree->discarded()) continue;
    const ThreadState* state = gpu().threads.find(*node->tree);
    if (state == nullptr || state->events.calls().at(node->index) == unknown) continue;
    rank.calls += state->events.calls().at(node->index);
    if (!node->recursive()) thread_ns[node->tree] += state->events.ns().at(node->index);
    rank.ns = std::max(rank.ns, thread_ns[node->tree]);
  }
  return rank.calls > 0 ? std::optional(rank) : std::nullopt;
}

}  // namespace timing::record

using namespace timing;

void timing_gpu_start(const char* name, void* stream) noexcept {
  const std::string_view text = record::trimmed(name);
  timing_gpu_start_n(text.data(), text.size(), stream);
}

void timing_gpu_stop(const char* name, void* stream) noexcept {
  record::stop_gpu(record::trimmed(name), stream);
}

timing_id timing_gpu_start_n(const char* name, size_t length, void* stream) noexcept {
  const timing_id id = record::start_gpu(record::trimmed(name, length), stream,
                                         record::Reentry::recurse, record::Device::required);
  return id == 0 ? record::pooled_id : id;
}

void timing_gpu_stop_n(const char* name, size_t length, void* stream) noexcept {
  record::stop_gpu(record::trimmed(name, length), stream);
}

void timing_gpu_stop_id(timing_id id, void* stream) noexcept {
  const record::Name* name = record::is_off() ? nullptr : record::find_name(id);
  if (name != nullptr) {
    record::stop_gpu(name->text, stream);
  } else {
    record::stop(id);
  }
}

void timing_gpu_flush() noexcept { record::flush_gpu(); }
