#include "libtiming/sources/sources.hpp"

#include "libtiming/record/guard.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"
#include "libtiming/sources/gpu.hpp"

namespace timing::record {

void start_sources() {
  // Each on its own, so that one that fails does not start the others twice.
  for (const auto start :
       {start_memory, start_energy, start_checks, start_trace, start_timeline, start_ranges}) {
    guarded(start);
  }
}

void finish_sources(std::string_view job) noexcept {
  if (disabled()) return;
  guarded([&] {
    ensure_sources();
    flush_gpu();  // Work that is still queued uses energy too.
    finish_energy();
    finish_timeline(job);
  });
}

}  // namespace timing::record
