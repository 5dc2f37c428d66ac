// The timers for programs that call them, or hand them to DBCSR as its hooks.
#include <timing/dbcsr.h>

#include "adapters/dbcsr/preload/region.hpp"
#include "adapters/shared/mpi_link.hpp"

using namespace timing;

bool adapter::wants_reduction() { return true; }

#ifndef HAVE_MODULE  // Module timing_dbcsr defines it otherwise.
int timing_dbcsr_level = 1;
#endif

void timing_dbcsr_timeset(const char* name, int* handle, size_t length) noexcept {
  if (dbcsr::is_master()) *handle = dbcsr::start(name, length, timing_dbcsr_level);
}

void timing_dbcsr_timestop(const int* handle) noexcept {
  if (dbcsr::is_master()) dbcsr::stop(*handle);
}
