#include <timing/timing.h>

__attribute__((visibility("default"))) void work(void) {
  timing_start("plugin");
  timing_stop("plugin");
}
