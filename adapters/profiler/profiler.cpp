// The procedures of mod_profiler, as calls of the recorder.
#include "adapters/shared/mpi_link.hpp"
#include "adapters/shared/report.hpp"
#include "libtiming/record/capture.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/record.hpp"

using namespace timing;

bool adapter::wants_reduction() { return true; }

namespace {

constinit bool enabled = true;
constinit bool nested = true;

}  // namespace

extern "C" {

void timing_profiler_reset() noexcept { record::guarded(record::start_over); }

void timing_profiler_configure(bool enable, bool nest) noexcept {
  enabled = enable;
  nested = nest;
  if (!enabled) timing_profiler_reset();
}

void timing_profiler_start(const char* name, std::size_t length) noexcept {
  if (enabled) [[likely]]
    record::start(record::trimmed(name, length));
}

void timing_profiler_stop(const char* name, std::size_t length) noexcept {
  if (enabled) [[likely]]
    record::stop(record::trimmed(name, length));
}

void timing_profiler_report(int comm, int unit) noexcept {
  if (!enabled) return;
  const auto read = [] { return record::capture(record::Purpose::result); };
  adapter::write_lines(unit, adapter::collective_table(
                                 comm, read, {.style = text::Style::profiler, .nested = nested}));
}
}
