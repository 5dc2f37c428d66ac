// The few calls of the CUDA driver API that are used, declared here so that no toolkit is needed.
// libtiming never initialises the driver and never creates a context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace timing::cuda {

using Context = void*;
using Event = void*;
using Stream = void*;

using Status = int;
inline constexpr Status success = 0;
inline constexpr Status not_ready = 600;
/// The legacy stream was named while a stream that it would wait for is being captured.
inline constexpr Status capture_implicit = 906;

struct Driver {
  Status (*context_of)(Stream, Context*);
  Status (*context_id)(Context, unsigned long long*);
  Status (*push_context)(Context);
  Status (*pop_context)(Context*);
  Status (*is_capturing)(Stream, int*);
  Status (*exchange_capture_mode)(int*);
  Status (*create_event)(Event*, unsigned);
  Status (*record_event)(Event, Stream);
  Status (*elapsed_ms)(float*, Event, Event);
  Status (*memory_info)(std::size_t*, std::size_t*);
};

/// Null without a driver for CUDA 12 or later, and in a forked child.
const Driver* driver();
inline constexpr const char* no_driver = "no libcuda.so.1 for CUDA 12 or later";

/// While any thread captures a graph, a query by another would spoil the capture. This lifts that
/// rule for the calling thread.
class RelaxedCapture {
 public:
  explicit RelaxedCapture(const Driver& driver) : driver_(driver) { exchange(); }
  ~RelaxedCapture() { exchange(); }
  RelaxedCapture(const RelaxedCapture&) = delete;
  RelaxedCapture& operator=(const RelaxedCapture&) = delete;

 private:
  void exchange() { driver_.exchange_capture_mode(&mode_); }

  const Driver& driver_;
  int mode_ = 2;  // CU_STREAM_CAPTURE_MODE_RELAXED
};

/// Bytes in use, by all processes, on the device of the calling thread's context, if it has one.
std::optional<std::int64_t> memory_in_use();

}  // namespace timing::cuda
