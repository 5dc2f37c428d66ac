// A Kokkos Tools library. Kokkos loads the one named in KOKKOS_TOOLS_LIBS (KOKKOS_PROFILE_LIBRARY
// before version 3.7), and looks these functions up by name.
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "adapters/ranges/detached.hpp"
#include "adapters/ranges/host_call.hpp"
#include "adapters/ranges/nested.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/settings.hpp"

using namespace timing;
using ranges::for_host;

/// Passed by value, so only its size matters.
struct MemorySpace {
  char name[64];
};

namespace {

// The families of nested ranges.
constexpr char regions = 0;
constexpr char copies = 1;

void begin_kernel(const char* name, std::uint64_t* kernel) {
  *kernel = record::start(record::trimmed(name));
}

void end_kernel(std::uint64_t kernel) {
  if (kernel != 0) record::stop(static_cast<timing_id>(kernel));
}

/// Sections are started and stopped in any order, by any thread.
class Sections {
 public:
  std::uint32_t create(const char* name) {
    const auto lock = record::lock_run();
    all_[++last_].name = name;
    return last_;
  }

  void start(std::uint32_t number) {
    auto lock = record::lock_run();
    const auto section = all_.find(number);
    if (section == all_.end() || section->second.range != 0) return;
    const std::string name = section->second.name;
    lock.unlock();
    ranges::end(exchange_range(number, ranges::begin(name)), call);
  }

  void stop(std::uint32_t number) { ranges::end(exchange_range(number, 0), call); }

  void destroy(std::uint32_t number) {
    stop(number);
    const auto lock = record::lock_run();
    all_.erase(number);
  }

 private:
  struct Section {
    std::string name;
    std::uint64_t range = 0;
  };
  static constexpr const char* call = "Kokkos::Profiling::stopSection";

  /// Returns the range that no section holds any longer.
  std::uint64_t exchange_range(std::uint32_t number, std::uint64_t range) {
    const auto lock = record::lock_run();
    const auto section = all_.find(number);
    return section != all_.end() ? std::exchange(section->second.range, range) : range;
  }

  std::map<std::uint32_t, Section> all_;
  std::uint32_t last_ = 0;
};

Sections& sections() {
  static Sections& instance = *new Sections;
  return instance;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// The settings begin with whether Kokkos waits for the device around each kernel. If it does not,
/// a device kernel's time is that of its launch.
void kokkosp_request_tool_settings(std::uint32_t /*count*/, bool* fences) {
  const char* setting = "TIMING_KOKKOS_FENCE";
  *fences = !record::disabled() &&
            (record::text_setting(setting).empty() || record::flag_setting(setting));
}

void kokkosp_push_profile_region(const char* name) {
  record::guarded([&] { ranges::push(&regions, name); });
}
void kokkosp_pop_profile_region() {
  record::guarded([] { ranges::pop(&regions, "Kokkos::Profiling::popRegion"); });
}

void kokkosp_begin_parallel_for(const char* name, std::uint32_t /*device*/, std::uint64_t* kernel) {
  begin_kernel(name, kernel);
}
void kokkosp_begin_parallel_reduce(const char* name, std::uint32_t /*device*/,
                                   std::uint64_t* kernel) {
  begin_kernel(name, kernel);
}
void kokkosp_begin_parallel_scan(const char* name, std::uint32_t /*device*/,
                                 std::uint64_t* kernel) {
  begin_kernel(name, kernel);
}
void kokkosp_end_parallel_for(std::uint64_t kernel) { end_kernel(kernel); }
void kokkosp_end_parallel_reduce(std::uint64_t kernel) { end_kernel(kernel); }
void kokkosp_end_parallel_scan(std::uint64_t kernel) { end_kernel(kernel); }

void kokkosp_begin_deep_copy(MemorySpace /*to*/, const char* /*to_label*/, const void* /*to_data*/,
                             MemorySpace /*from*/, const char* /*from_label*/,
                             const void* /*from_data*/, std::uint64_t bytes) {
  record::guarded([&] {
    ranges::push(&copies, "Kokkos::deep_copy");
    record::add_size(static_cast<std::int64_t>(bytes));
  });
}
void kokkosp_end_deep_copy() {
  record::guarded([] { ranges::pop(&copies, "Kokkos::deep_copy"); });
}

void kokkosp_create_profile_section(const char* name, std::uint32_t* section) {
  *section = for_host([&] { return sections().create(name); });
}
void kokkosp_start_profile_section(std::uint32_t section) {
  record::guarded([&] { sections().start(section); });
}
void kokkosp_stop_profile_section(std::uint32_t section) {
  record::guarded([&] { sections().stop(section); });
}
void kokkosp_destroy_profile_section(std::uint32_t section) {
  record::guarded([&] { sections().destroy(section); });
}
}
#pragma GCC visibility pop
