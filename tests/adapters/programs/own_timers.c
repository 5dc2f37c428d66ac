/* A shared library with timers of its own, under CP2K's names. It counts their calls. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

int __timings_MOD_global_timings_level = 1;
static int starts;
static int depth;

void __timings_MOD_timeset_handler(const char* name, int* handle, size_t length) {
  (void)name;
  (void)length;
  ++starts;
  *handle = 1000 + ++depth;
}

void __timings_MOD_timestop_handler(const int* handle) {
  if (*handle != 1000 + depth--) abort();
}

void print_own_table(void) { printf("own table: %d calls\n", starts); }
