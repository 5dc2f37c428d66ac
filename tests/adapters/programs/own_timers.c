/* A shared library with timers of its own, under CP2K's names. It counts their calls. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

int __timings_MOD_global_timings_level = 1;
static int starts;
static int depths[2]; /* Of each environment. */
static int top = -1;

void __timings_MOD_timeset_handler(const char* name, int* handle, size_t length) {
  (void)name;
  (void)length;
  ++starts;
  *handle = 1000 + ++depths[top];
}

void __timings_MOD_timestop_handler(const int* handle) {
  if (*handle != 1000 + depths[top]--) abort();
}

void __timings_MOD_add_timer_env(void* given) {
  (void)given;
  ++top;
}

void __timings_MOD_rm_timer_env(void) { --top; }
void* __timings_MOD_get_timer_env(void) { return &depths[top]; }

void print_own_table(void) { printf("own table: %d calls\n", starts); }
