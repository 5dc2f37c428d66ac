// libtiming's C++ interface (C++17 or later).
//
//   void solve() {
//     TIMING_FUNCTION();
//     for (...) {
//       TIMING_SCOPE("halo");
//       exchange();
//     }
//   }
//
// Compile with -DTIMING_DISABLE to remove it all; the library is then not needed.
#pragma once

#include <timing/timing.h>

#include <string_view>

namespace timing {

// Files built with and without TIMING_DISABLE can be linked together.
#ifdef TIMING_DISABLE
inline namespace disabled {
#else
inline namespace enabled {
#endif

inline void start(std::string_view name) noexcept {
  static_cast<void>(timing_start_n(name.data(), name.size()));
}
inline void stop(std::string_view name) noexcept { timing_stop_n(name.data(), name.size()); }
inline void start(timing_id id) noexcept { timing_start_id(id); }
inline void stop(timing_id id) noexcept { timing_stop_id(id); }

/// Times its own lifetime.
class Scope {
 public:
  explicit Scope(timing_id id) noexcept : id_(id) { start(id_); }
  explicit Scope(std::string_view name) noexcept : id_(timing_start_n(name.data(), name.size())) {}
  ~Scope() { stop(id_); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  timing_id id_;
};

}  // namespace

namespace detail {
/// Whether source text is one string literal, and so names the same region whenever it runs.
constexpr bool is_literal(std::string_view source) {
  return source.front() == '"' && source.find('"', 1) == source.size() - 1;
}
}  // namespace detail

}  // namespace timing

#define TIMING_JOIN_(left, right) left##right
#define TIMING_JOIN(left, right) TIMING_JOIN_(left, right)

#ifdef TIMING_DISABLE
#define TIMING_SCOPE(name) static_cast<void>(sizeof(name))
#define TIMING_FUNCTION() static_cast<void>(0)
#else
/// Times the rest of the enclosing block. A literal is looked up once; other text at every entry.
#define TIMING_SCOPE(name) TIMING_SCOPE_(name, ::timing::detail::is_literal(#name))
/// Times the rest of the enclosing function, under its name.
#define TIMING_FUNCTION() TIMING_SCOPE_(__func__, true)
#define TIMING_SCOPE_(name, constant)                                                              \
  const ::timing::Scope TIMING_JOIN(timing_scope_, __COUNTER__)([](std::string_view timing_text) { \
    if constexpr (constant) {                                                                      \
      [[maybe_unused]] static const timing_id timing_known =                                       \
          timing_register_n(timing_text.data(), timing_text.size());                               \
      return timing_known;                                                                         \
    } else {                                                                                       \
      return timing_text;                                                                          \
    }                                                                                              \
  }(name))
#endif
