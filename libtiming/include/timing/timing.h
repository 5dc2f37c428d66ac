/* libtiming's C interface.
 *
 *   timing_start("solve");
 *   solve();
 *   timing_stop("solve");
 *
 * There is nothing to initialise or finalize. Every function may be called from any thread, but a
 * region is stopped by the thread that started it. Compile with -DTIMING_DISABLE to remove the
 * calls.
 */
#ifndef TIMING_TIMING_H
#define TIMING_TIMING_H

#include <stddef.h>

#if defined(__has_attribute)
#if __has_attribute(noplt)
#define TIMING_API __attribute__((visibility("default"), noplt))
#endif
#endif
#ifndef TIMING_API
#define TIMING_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define TIMING_NOEXCEPT noexcept
extern "C" {
#else
#define TIMING_NOEXCEPT
#endif

/* Stands for a name in every thread of this process. Never 0. */
typedef int timing_id;

TIMING_API void timing_start(const char* name) TIMING_NOEXCEPT;
TIMING_API void timing_stop(const char* name) TIMING_NOEXCEPT;

/* For a name whose length is known. It needs no terminator, and trailing blanks are dropped.
 * The start returns an id with which the region can be stopped. */
TIMING_API timing_id timing_start_n(const char* name, size_t length) TIMING_NOEXCEPT;
TIMING_API void timing_stop_n(const char* name, size_t length) TIMING_NOEXCEPT;

/* The same name always gives the same id. */
TIMING_API timing_id timing_register(const char* name) TIMING_NOEXCEPT;
TIMING_API timing_id timing_register_n(const char* name, size_t length) TIMING_NOEXCEPT;
TIMING_API void timing_start_id(timing_id id) TIMING_NOEXCEPT;
TIMING_API void timing_stop_id(timing_id id) TIMING_NOEXCEPT;

/* Wall time so far on this rank's slowest thread, with a running interval; -1 if never started. */
TIMING_API double timing_seconds(const char* name) TIMING_NOEXCEPT;

/* Stores a key and its value in the result. */
TIMING_API void timing_set_metadata(const char* key, const char* value) TIMING_NOEXCEPT;

/* Marks the end of a time step, from one thread. It does not communicate. */
TIMING_API void timing_step(void) TIMING_NOEXCEPT;

/* Prints the calling thread's open regions on stderr, innermost first. */
TIMING_API void timing_print_stack(void) TIMING_NOEXCEPT;

/* For the macros below: set once the library has seen TIMING_DISABLE in the environment. */
extern __attribute__((visibility("default"))) signed char timing_switched_off;

#ifdef __cplusplus
}
#endif

#ifdef TIMING_DISABLE
static inline timing_id timing_disabled_id(size_t unused) { return unused > 0; }
#define timing_start(name) ((void)sizeof(name))
#define timing_stop(name) ((void)sizeof(name))
#define timing_start_n(name, length) timing_register_n(name, length)
#define timing_stop_n(name, length) ((void)sizeof(name), (void)sizeof(length))
#define timing_register(name) timing_disabled_id(sizeof(name))
#define timing_register_n(name, length) timing_disabled_id(((void)sizeof(name), sizeof(length)))
#define timing_start_id(id) ((void)sizeof(id))
#define timing_stop_id(id) ((void)sizeof(id))
#define timing_seconds(name) ((void)sizeof(name), -1.0)
#define timing_set_metadata(key, value) ((void)sizeof(key), (void)sizeof(value))
#define timing_step() ((void)0)
#define timing_print_stack() ((void)0)
#else
/* With timing switched off at run time, a start or stop is one test and no call. */
#define TIMING_IS_ON_ __builtin_expect(!__atomic_load_n(&timing_switched_off, __ATOMIC_RELAXED), 1)
#define timing_start(...) (TIMING_IS_ON_ ? (timing_start)(__VA_ARGS__) : (void)(__VA_ARGS__))
#define timing_stop(...) (TIMING_IS_ON_ ? (timing_stop)(__VA_ARGS__) : (void)(__VA_ARGS__))
#define timing_start_id(...) (TIMING_IS_ON_ ? (timing_start_id)(__VA_ARGS__) : (void)(__VA_ARGS__))
#define timing_stop_id(...) (TIMING_IS_ON_ ? (timing_stop_id)(__VA_ARGS__) : (void)(__VA_ARGS__))
#define timing_start_n(name, length) \
  (TIMING_IS_ON_ ? (timing_start_n)(name, length) : ((void)(name), (void)(length), 1))
#define timing_stop_n(name, length) \
  (TIMING_IS_ON_ ? (timing_stop_n)(name, length) : ((void)(name), (void)(length)))
#endif

#endif
