/* Regions that are also timed on a CUDA stream.
 *
 *   timing_gpu_start("fft", stream);
 *   fft<<<blocks, threads, 0, stream>>>(field);
 *   timing_gpu_stop("fft", stream);
 *
 * Each is an ordinary region too. Neither call waits for the device. `stream` is a cudaStream_t or
 * a CUstream; null is the legacy default stream. No CUDA header or library is needed to build.
 */
#ifndef TIMING_GPU_H
#define TIMING_GPU_H

#include <timing/timing.h>

#ifdef __cplusplus
extern "C" {
#endif

TIMING_API void timing_gpu_start(const char* name, void* stream) TIMING_NOEXCEPT;
TIMING_API void timing_gpu_stop(const char* name, void* stream) TIMING_NOEXCEPT;

/* As timing_start_n and timing_stop_n. */
TIMING_API timing_id timing_gpu_start_n(const char* name, size_t length,
                                        void* stream) TIMING_NOEXCEPT;
TIMING_API void timing_gpu_stop_n(const char* name, size_t length, void* stream) TIMING_NOEXCEPT;
TIMING_API void timing_gpu_stop_id(timing_id id, void* stream) TIMING_NOEXCEPT;

/* Waits for the device times of all stopped regions, for ten seconds at most. It is needed only
 * before a context is destroyed, as by cudaDeviceReset(), which takes unread times with it. */
TIMING_API void timing_gpu_flush(void) TIMING_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#ifdef TIMING_DISABLE
#define timing_gpu_start(name, stream) ((void)sizeof(name), (void)sizeof(stream))
#define timing_gpu_stop(name, stream) timing_gpu_start(name, stream)
#define timing_gpu_start_n(name, length, stream) \
  ((void)sizeof(stream), timing_start_n(name, length))
#define timing_gpu_stop_n(name, length, stream) ((void)sizeof(stream), timing_stop_n(name, length))
#define timing_gpu_stop_id(id, stream) timing_gpu_start(id, stream)
#define timing_gpu_flush() ((void)0)
#endif

#if defined(__cplusplus) && __cplusplus >= 201703L
#include <timing/timing.hpp>

#ifdef TIMING_DISABLE
#define TIMING_GPU_SCOPE(name, stream) timing_gpu_start(name, stream)
#else
/* Times the rest of the enclosing block, on the host and on the stream. */
#define TIMING_GPU_SCOPE(name, stream) \
  const ::timing::detail::GpuScope TIMING_JOIN(timing_scope_, __COUNTER__)(name, stream)

namespace timing::detail {

class GpuScope {
 public:
  GpuScope(std::string_view name, void* stream) noexcept
      : id_(timing_gpu_start_n(name.data(), name.size(), stream)), stream_(stream) {}
  ~GpuScope() { timing_gpu_stop_id(id_, stream_); }
  GpuScope(const GpuScope&) = delete;
  GpuScope& operator=(const GpuScope&) = delete;

 private:
  timing_id id_;
  void* stream_;
};

}  // namespace timing::detail
#endif
#endif

#endif
