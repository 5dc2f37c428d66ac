#include "libtiming/sources/gpu_events.hpp"

#include <cmath>

#include "libtiming/record/run.hpp"

namespace timing::record {
namespace {

constexpr const char* context_gone =
    "some calls were unread when their CUDA context ended; call timing_gpu_flush() before that";

void note_status(cuda::Status status) {
  note_gpu_problem("some calls met CUDA error " + std::to_string(status));
}

}  // namespace

void note_gpu_problem(std::string_view detail) {
  note_problem(problem::source_missing, "GPU time", detail);
}

std::optional<GpuEvents::Mark> GpuEvents::mark(cuda::Stream stream, bool expected) {
  const cuda::Driver& driver = *cuda::driver();
  int capturing = 0;
  if (driver.is_capturing(stream, &capturing) == cuda::capture_implicit || capturing != 0)
    return std::nullopt;
  Mark mark;
  cuda::Context context = nullptr;
  if (driver.context_of(stream, &context) != cuda::success ||
      driver.context_id(context, &mark.context_id) != cuda::success) {
    if (!expected) note_gpu_problem("some calls came while their thread had no CUDA context");
    return std::nullopt;
  }
  Pool& pool = pools_[mark.context_id];
  pool.context = context;
  mark.event = take_event(pool);
  if (mark.event == nullptr) return std::nullopt;
  const cuda::Status status = driver.record_event(mark.event, stream);
  if (status == cuda::success) return mark;
  note_status(status);
  release(mark);
  return std::nullopt;
}

cuda::Event GpuEvents::take_event(Pool& pool) {
  const cuda::Driver& driver = *cuda::driver();
  if (pool.idle.empty() && pool.created == max_gpu_events) read_finished(pool);
  cuda::Event event = nullptr;
  if (!pool.idle.empty()) {
    event = pool.idle.back();
    pool.idle.pop_back();
  } else if (pool.created == max_gpu_events) {
    note_problem(problem::limit, "GPU events", "these calls have no GPU time");
  } else if (driver.push_context(pool.context) == cuda::success) {
    const cuda::RelaxedCapture relaxed(driver);
    const cuda::Status status = driver.create_event(&event, 0);
    cuda::Context popped = nullptr;
    driver.pop_context(&popped);
    if (status != cuda::success) {
      note_status(status);
      return nullptr;
    }
    ++pool.created;
  }
  return event;
}

void GpuEvents::release(Mark mark) {
  const auto pool = pools_.find(mark.context_id);
  if (pool != pools_.end()) pool->second.idle.push_back(mark.event);
}

void GpuEvents::add_call(Mark start, Mark stop, cuda::Stream stream, Index node, bool nested) {
  if (start.context_id == stop.context_id) {
    pools_[stop.context_id].unread[stream].push_back({start.event, stop.event, node, nested});
    return;
  }
  note_gpu_problem("some calls started and stopped in different CUDA contexts");
  release(start);
  release(stop);
}

void GpuEvents::read_finished(Pool& pool, std::deque<Call>& queue) {
  const cuda::Driver& driver = *cuda::driver();
  const cuda::RelaxedCapture relaxed(driver);
  for (; !queue.empty(); queue.pop_front()) {
    const Call& call = queue.front();
    float ms = 0;
    const cuda::Status status = driver.elapsed_ms(&ms, call.start, call.stop);
    if (status == cuda::not_ready) return;
    if (status == cuda::success) {
      // A stop on another stream than the start can come first.
      ns_.add(call.node, call.nested ? 0 : std::llround(std::max(ms, 0.0F) * 1e6));
      calls_.add(call.node, 1);
    } else {
      note_status(status);
    }
    pool.idle.insert(pool.idle.end(), {call.start, call.stop});
  }
}

void GpuEvents::read_finished(Pool& pool) {
  for (auto& [stream, queue] : pool.unread) read_finished(pool, queue);
  std::erase_if(pool.unread, [](const auto& entry) { return entry.second.empty(); });
}

void GpuEvents::collect(Mark latest, cuda::Stream stream) {
  if (++collections_ % 256 == 0) {
    collect_all();
    return;
  }
  Pool& pool = pools_[latest.context_id];
  read_finished(pool, pool.unread[stream]);
}

bool GpuEvents::collect_all() {
  bool all_read = true;
  for (auto entry = pools_.begin(); entry != pools_.end();) {
    Pool& pool = entry->second;
    std::erase_if(pool.unread, [](const auto& stream) { return stream.second.empty(); });
    unsigned long long id = 0;
    // Events die with their context, and must not be named to the driver after that.
    if (cuda::driver()->context_id(pool.context, &id) != cuda::success || id != entry->first) {
      if (!pool.unread.empty()) note_gpu_problem(context_gone);
      entry = pools_.erase(entry);
      continue;
    }
    read_finished(pool);
    all_read = all_read && pool.unread.empty();
    ++entry;
  }
  return all_read;
}

void GpuEvents::clear() {
  for (auto& [id, pool] : pools_) {
    for (auto& [stream, queue] : pool.unread) {
      for (Call& call : queue) call.node = 0;  // The root is in no result.
    }
  }
  ns_.clear();
  calls_.clear();
}

}  // namespace timing::record
