// GPU regions, for the C interface and the adapters.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "libtiming/record/private_api.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

/// Whether it is a problem if there is no CUDA driver or context.
enum class Device : std::uint8_t { required, optional };

/// As start() and stop(), with device time on `stream`. Names are already trimmed. A GPU region
/// that an ordinary stop() ends has host time only.
TIMING_PRIVATE timing_id start_gpu(std::string_view name, void* stream, Reentry reentry,
                                   Device device) noexcept;
TIMING_PRIVATE bool stop_gpu(std::string_view name, void* stream) noexcept;

/// Waits for the device times of all stopped regions, for ten seconds at most.
void flush_gpu() noexcept;

struct GpuReading {
  std::int64_t ns = 0;
  std::int64_t calls = 0;
};

/// One timer's stopped calls over all threads, after waiting for the device. Nothing if none of
/// them was timed on a device.
TIMING_PRIVATE std::optional<GpuReading> read_gpu(const Name& name);

}  // namespace timing::record
