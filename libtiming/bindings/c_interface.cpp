#include <timing/testing.h>
#include <timing/timing.h>

#include <algorithm>

#include "libtiming/record/guard.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/settings.hpp"

using namespace timing;
using record::trimmed;

namespace {

timing_id register_name(std::string_view name) noexcept try {
  return record::disabled() ? record::pooled_id : record::intern(name).id;
} catch (const std::exception&) {
  return record::pooled_id;
}

}  // namespace

// The parentheses keep timing.h's macros out of these names.

void(timing_start)(const char* name) noexcept { record::start(trimmed(name)); }
void(timing_stop)(const char* name) noexcept { record::stop(trimmed(name)); }

timing_id(timing_start_n)(const char* name, size_t length) noexcept {
  return std::max(record::start(trimmed(name, length)), record::pooled_id);
}

void(timing_stop_n)(const char* name, size_t length) noexcept {
  record::stop(trimmed(name, length));
}

timing_id timing_register(const char* name) noexcept { return register_name(trimmed(name)); }

timing_id timing_register_n(const char* name, size_t length) noexcept {
  return register_name(trimmed(name, length));
}

void(timing_start_id)(timing_id id) noexcept { record::start(id); }
void(timing_stop_id)(timing_id id) noexcept { record::stop(id); }

double timing_seconds(const char* name) noexcept try {
  const record::Name* known = record::find_name(trimmed(name));
  const auto reading = known != nullptr ? record::read_timer(*known) : std::nullopt;
  return reading ? static_cast<double>(reading->total_ns) / 1e9 : -1;
} catch (const std::exception&) {
  return -1;
}

void timing_set_metadata(const char* key, const char* value) noexcept {
  record::set_metadata(trimmed(key), trimmed(value));
}

void timing_print_stack() noexcept {
  if (!record::disabled()) record::guarded([] { record::say(record::describe_stack()); });
}

void timing_set_clock(int64_t (*wall_ns)(), int64_t (*cpu_ns)()) noexcept {
  if (wall_ns == nullptr || cpu_ns == nullptr || !record::all_trees().empty()) {
    record::say("timing_set_clock needs two functions, and must come before the first region");
    return;
  }
  clock::inject(wall_ns, cpu_ns);
}
