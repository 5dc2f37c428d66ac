// DBCSR's rules for a region, which hold whether its own timers run too or not.
#pragma once

#include "adapters/shared/loaded.hpp"
#include "libtiming/record/record.hpp"

namespace timing::dbcsr {

/// Only an OpenMP team's first thread records.
inline bool is_master() {
  static auto* const thread_number = adapter::any_symbol<int()>("omp_get_thread_num");
  return thread_number == nullptr || thread_number() == 0;
}

inline constexpr std::string_view outermost_name = "CP2K";

/// Set in the handle of a call that is only counted. The rest of a handle is the name's id.
inline constexpr int untimed_bit = 1 << 30;

int start_untimed(std::string_view name) noexcept;
void stop_untimed(timing_id id) noexcept;

/// Returns the handle.
[[gnu::always_inline]] inline int start(const char* text, std::size_t length, int level) {
  const std::string_view name = record::trimmed(text, length);
  if (level == 0) [[unlikely]]
    return start_untimed(name);
  return record::start(name);
}

[[gnu::always_inline]] inline void stop(int handle) {
  if (handle >= untimed_bit) [[unlikely]]
    return stop_untimed(handle - untimed_bit);
  record::stop(handle);
}

}  // namespace timing::dbcsr
