// Stands in front of the timers of a shared CP2K or DBCSR. Those go on running, and the program
// keeps their handles, so its own table, trace and call graph are as before.
#include <vector>

#include "adapters/dbcsr/preload/region.hpp"
#include "adapters/shared/guard.hpp"
#include "libtiming/sources/trace.hpp"

namespace timing::dbcsr {
namespace {

/// This thread's open regions. Never destroyed, as exit handlers may time regions.
__thread std::vector<int>* open_handles [[gnu::tls_model("initial-exec")]] = nullptr;

[[gnu::noinline]] void make_room() noexcept {
  adapter::guarded([] {
    if (open_handles == nullptr) open_handles = new std::vector<int>;
    open_handles->reserve(2 * open_handles->size() + 64);
  });
}

bool has_room() {
  return open_handles != nullptr && open_handles->size() < open_handles->capacity();
}

/// The timers of the Fortran module of this name, as gfortran names its parts.
class Handlers {
 public:
  explicit Handlers(const std::string& module)
      : timeset_(adapter::next_symbol<Timeset>(symbol(module, "timeset_handler").c_str())),
        timestop_(adapter::next_symbol<Timestop>(symbol(module, "timestop_handler").c_str())),
        level_(adapter::any_symbol<const int>(symbol(module, "global_timings_level").c_str())),
        records_(adapter::next_address("timing_dbcsr_handlers") == nullptr) {}

  [[gnu::always_inline]] void timeset(const char* name, int* handle, std::size_t length) const {
    if (timeset_ != nullptr) timeset_(name, handle, length);
    if (!records_ || !is_master()) return;
    if (!has_room()) [[unlikely]]
      make_room();
    if (has_room()) open_handles->push_back(start(name, length, level_ != nullptr ? *level_ : 1));
  }

  /// The original aborts unless the handle is the innermost region's.
  [[gnu::always_inline]] void timestop(const int* handle) const {
    if (open_handles != nullptr && !open_handles->empty() && is_master()) {
      const int own = open_handles->back();
      open_handles->pop_back();
      stop(own);
    }
    if (timestop_ != nullptr) timestop_(handle);
  }

 private:
  using Timeset = void(const char*, int*, std::size_t);
  using Timestop = void(const int*);

  static std::string symbol(const std::string& module, const char* part) {
    return "__" + module + "_MOD_" + part;
  }

  Timeset* timeset_;
  Timestop* timestop_;
  const int* level_;
  bool records_;  ///< Where two of libtiming's libraries have these handlers, the last one does.
};

const Handlers& cp2k() {
  static const Handlers handlers =
      (record::set_trace_form(record::TraceForm::cp2k), Handlers("timings"));
  return handlers;
}

const Handlers& dbcsr() {
  static const Handlers handlers("dbcsr_timings");
  return handlers;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// Marks a library that has these handlers.
extern const char timing_dbcsr_handlers;
const char timing_dbcsr_handlers = 0;

void __timings_MOD_timeset_handler(const char* name, int* handle, std::size_t length) {
  cp2k().timeset(name, handle, length);
}
void __timings_MOD_timestop_handler(const int* handle) { cp2k().timestop(handle); }

void __dbcsr_timings_MOD_timeset_handler(const char* name, int* handle, std::size_t length) {
  dbcsr().timeset(name, handle, length);
}
void __dbcsr_timings_MOD_timestop_handler(const int* handle) { dbcsr().timestop(handle); }
}
#pragma GCC visibility pop

}  // namespace timing::dbcsr
