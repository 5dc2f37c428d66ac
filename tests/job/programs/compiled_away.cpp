// Built with -DTIMING_DISABLE, and not linked to the library.
#include <timing/timing.hpp>

int main() {
  TIMING_FUNCTION();
  TIMING_SCOPE("scope");
  const timing::Scope scope("named");
  const timing_id id = timing_register("id");
  timing::start(id);
  timing::stop("id");
  timing_start("c");
  timing_stop("c");
  timing_set_metadata("key", "value");
  timing_step();
  timing_print_stack();
  return timing_seconds("c") == -1 ? 3 : 1;
}
