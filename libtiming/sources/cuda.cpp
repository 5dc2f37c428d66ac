#include "libtiming/sources/cuda.hpp"

#include "libtiming/sources/library.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::cuda {
namespace {

std::optional<Driver> load() {
  const record::Library library({"libcuda.so.1"});
  Driver calls{};
  const bool complete =
      library.find(calls.context_of, "cuStreamGetCtx") &&
      library.find(calls.context_id, "cuCtxGetId") &&
      library.find(calls.push_context, "cuCtxPushCurrent_v2") &&
      library.find(calls.pop_context, "cuCtxPopCurrent_v2") &&
      library.find(calls.is_capturing, "cuStreamIsCapturing") &&
      library.find(calls.exchange_capture_mode, "cuThreadExchangeStreamCaptureMode") &&
      library.find(calls.create_event, "cuEventCreate") &&
      library.find(calls.record_event, "cuEventRecord") &&
      library.find(calls.elapsed_ms, "cuEventElapsedTime") &&
      library.find(calls.memory_info, "cuMemGetInfo_v2");
  return complete ? std::optional(calls) : std::nullopt;
}

}  // namespace

const Driver* driver() {
  if (record::in_forked_child()) return nullptr;
  static const std::optional<Driver> loaded = load();
  return loaded ? &*loaded : nullptr;
}

std::optional<std::int64_t> memory_in_use() {
  const Driver* calls = driver();
  if (calls == nullptr) return std::nullopt;
  const RelaxedCapture relaxed(*calls);
  std::size_t free = 0;
  std::size_t total = 0;
  if (calls->memory_info(&free, &total) != success) return std::nullopt;
  return static_cast<std::int64_t>(total - free);
}

}  // namespace timing::cuda
