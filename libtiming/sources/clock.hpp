// Wall time in raw ticks, which become nanoseconds only when they are read, and process CPU time.
#pragma once

#include <cstdint>

#include "libtiming/record/private_api.hpp"

namespace timing::clock {

/// A reading is always positive, and larger than any time measured so far.
using Ticks = std::int64_t;

/// The processor's counter. It is the clock only where uses_counter() says so.
struct Counter {
  static Ticks now() {
#if defined(__x86_64__)
    return static_cast<Ticks>(__builtin_ia32_rdtsc());
#elif defined(__aarch64__)
    Ticks ticks = 0;
    asm volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return 0;
#endif
  }
};

/// Whichever clock is in use.
TIMING_PRIVATE Ticks now();
struct Any {
  static Ticks now() { return clock::now(); }
};

bool uses_counter();
/// "tsc", "cntvct", "monotonic" or "injected".
const char* name();

/// Converts ticks, exactly for 104 days if they are nanoseconds. Take one for a whole reading, so
/// that its values agree with each other.
class Scale {
 public:
  explicit Scale(double ns_per_tick) : ns_per_tick_(ns_per_tick) {}
  std::int64_t ns(Ticks ticks) const { return static_cast<std::int64_t>(ticks * ns_per_tick_); }
  Ticks ticks(std::int64_t ns) const { return static_cast<Ticks>(ns / ns_per_tick_); }

 private:
  double ns_per_tick_;
};

/// The counter's rate is measured against CLOCK_MONOTONIC over the run so far.
TIMING_PRIVATE Scale scale();

/// When the library was loaded.
TIMING_PRIVATE Ticks origin();
/// The cost of one now().
double read_cost_ns();

/// User and system time of all threads. A system call.
TIMING_PRIVATE std::int64_t cpu_ns();

/// CLOCK_MONOTONIC, which is never injected: for deadlines.
TIMING_PRIVATE std::int64_t monotonic_ns();
/// Since 1970 UTC.
TIMING_PRIVATE std::int64_t calendar_ns();

void inject(std::int64_t (*wall_ns)(), std::int64_t (*cpu_ns)());

}  // namespace timing::clock
