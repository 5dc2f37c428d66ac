/* For tests that need exact times.
 *
 *   static int64_t now_ns;
 *   static int64_t read_now(void) { return now_ns; }
 *   timing_set_clock(read_now, read_now);
 */
#ifndef TIMING_TESTING_H
#define TIMING_TESTING_H

#include <stdint.h>
#include <timing/timing.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces the wall clock and the process's CPU clock. Both give nanoseconds, start at 0 or more,
 * never go back, and are called from any thread. Call this before the first region and MPI_Init. */
TIMING_API void timing_set_clock(int64_t (*wall_ns)(void), int64_t (*cpu_ns)(void)) TIMING_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#endif
