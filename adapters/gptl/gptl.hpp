// GPTL's interface, as programs that were compiled against it expect it. Every function returns 0,
// or -1 for an error.
#pragma once

#include <atomic>
#include <cstring>
#include <string>
#include <string_view>

#include "libtiming/record/record.hpp"
#include "libtiming/record/run.hpp"

#define GPTL_API extern "C" [[gnu::visibility("default")]]

GPTL_API int GPTLinitialize();
GPTL_API int GPTLfinalize();
GPTL_API int GPTLenable();
GPTL_API int GPTLdisable();
GPTL_API int GPTLreset();
GPTL_API int GPTLnum_errors();
GPTL_API int GPTLpr(int number);
GPTL_API int GPTLpr_file(const char* path);
GPTL_API int GPTLprint_memusage(const char* label);
GPTL_API int GPTLstamp(double* wall, double* user, double* system);
GPTL_API int GPTLget_procsiz(float* size_mb, float* resident_mb);
GPTL_API int GPTLget_memusage(float* resident_mb);
GPTL_API int GPTLquery(const char* name, int thread, int* count, int* open, double* wall,
                       double* user, double* system, long long* counters, int most_counters);
GPTL_API int GPTLget_wallclock(const char* name, int thread, double* seconds);
GPTL_API int GPTLget_count(const char* name, int thread, int* count);
GPTL_API int GPTLget_threadwork(const char* name, double* most, double* imbalance);
GPTL_API int GPTLget_nregions(int thread, int* regions);
GPTL_API int GPTLget_regionname(int thread, int region, char* name, int room);

namespace timing::gptl {

/// Between GPTLdisable and GPTLenable.
inline constinit std::atomic<bool> paused = false;

/// Counts an error, and returns -1.
int fail() noexcept;
/// The same for a call that libtiming cannot serve, which is also said on stderr once.
int refuse(const char* call) noexcept;

/// Fortran callers may end a name with char(0).
inline std::string_view from_fortran(const char* name, std::size_t length) {
  return record::trimmed(name, strnlen(name, length));
}

inline int start(std::string_view name) {
  if (!paused.load(std::memory_order_relaxed)) record::start(name);
  return 0;
}

inline int stop(std::string_view name) {
  return paused.load(std::memory_order_relaxed) || record::stop(name) ? 0 : fail();
}

/// A timer is found by its name as fast as GPTL finds it by a handle, so a handle is only marked as
/// set, and a wrong one cannot send time to another timer. Threads may share one.
inline void set_handle(int& handle) {
  const std::atomic_ref shared(handle);
  if (shared.load(std::memory_order_relaxed) == 0) shared.store(1, std::memory_order_relaxed);
}

/// Runs `action`, which returns 0 or -1. An exception is said on stderr.
template <class Action>
int attempt(Action action) noexcept {
  try {
    return action();
  } catch (const std::exception& error) {
    record::say(error.what());
    return fail();
  }
}

/// Runs `action` on a terminated copy of a Fortran string.
template <class Action>
int with_text(const char* text, std::size_t length, Action action) noexcept {
  return attempt([&] { return action(std::string(from_fortran(text, length)).c_str()); });
}

}  // namespace timing::gptl
