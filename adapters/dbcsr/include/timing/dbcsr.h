/* DBCSR's timers for C. The first two functions have the signatures of DBCSR's hooks.
 *
 *   int handle;
 *   timing_dbcsr_timeset("solve", &handle, 5);
 *   timing_dbcsr_timestop(&handle);
 */
#ifndef TIMING_DBCSR_H
#define TIMING_DBCSR_H

#include <stddef.h>
#include <timing/timing.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As in DBCSR, these do nothing on an OpenMP thread other than a team's first. */
TIMING_API void timing_dbcsr_timeset(const char* name, int* handle, size_t length) TIMING_NOEXCEPT;
TIMING_API void timing_dbcsr_timestop(const int* handle) TIMING_NOEXCEPT;

/* 1 by default. A call that starts while it is 0 is counted, and takes no time. */
extern __attribute__((visibility("default"))) int timing_dbcsr_level;

/* Environments form a stack for one thread, and only the top one records. They are numbered from 1;
 * 0 is what records while the stack is empty. */

/* Pushes the environment again, or a new one if the number is negative. */
TIMING_API void timing_dbcsr_add_environment(int environment) TIMING_NOEXCEPT;
TIMING_API void timing_dbcsr_remove_environment(void) TIMING_NOEXCEPT;
TIMING_API int timing_dbcsr_environment(void) TIMING_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#endif
