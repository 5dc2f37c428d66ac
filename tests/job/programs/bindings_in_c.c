/* The C side of bindings.F90. */
#include <timing/testing.h>

static _Atomic int64_t now_ns;
static int64_t read_clock(void) { return now_ns; }

void use_test_clock(void) { timing_set_clock(read_clock, read_clock); }
void advance(int64_t ns) { now_ns += ns; }

void start_in_c(char last) {
  char name[301] = {0};
  for (int at = 0; at < 299; ++at) name[at] = 'x';
  name[299] = last;
  timing_start(name);
}
