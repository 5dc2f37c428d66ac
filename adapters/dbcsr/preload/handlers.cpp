// Stands in front of the timers of a shared CP2K or DBCSR. Those go on running, and the program
// keeps their handles, so its own table, trace and call graph are as before.
#include <algorithm>
#include <map>
#include <vector>

#include "adapters/dbcsr/preload/region.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/sources/trace.hpp"

namespace timing::dbcsr {
namespace {

/// What we know of one of the program's timer environments. Each has a call stack of its own.
struct Environment {
  std::vector<int> handles;  ///< Ours, of the open regions that are recorded.
  bool recorded = true;
};

/// The timers of a Fortran module, as gfortran names its parts. Like them, this has one state for
/// the process, which only the master thread changes.
class Handlers {
 public:
  enum class Of { cp2k, dbcsr };

  explicit Handlers(Of program)
      : prefix_(program == Of::cp2k ? "__timings_MOD_" : "__dbcsr_timings_MOD_"),
        level_(adapter::any_symbol<const int>((prefix_ + "global_timings_level").c_str())),
        sets_first_aside_(program == Of::cp2k) {
    if (program == Of::cp2k) record::set_trace_form(record::TraceForm::cp2k);
  }

  [[gnu::always_inline]] void timeset(const char* name, int* handle, std::size_t length) {
    if (timeset_ != nullptr) timeset_(name, handle, length);
    if (!records_ || !is_master()) return;
    if (!top_->recorded) [[unlikely]] {
      if (record::trimmed(name, length) != outermost_name) return;
      top_->recorded = true;
    }
    const int own = start(name, length, level_ != nullptr ? *level_ : 1);
    record::guarded([&] { top_->handles.push_back(own); });
  }

  /// The original aborts unless the handle is the innermost region's.
  [[gnu::always_inline]] void timestop(const int* handle) {
    if (is_master() && !top_->handles.empty()) {
      stop(top_->handles.back());
      top_->handles.pop_back();
    }
    if (timestop_ != nullptr) timestop_(handle);
  }

  /// CP2K reads its input in a first environment, and then mostly runs, and reports, in another.
  /// So the first one is recorded only once the region CP2K starts in it.
  void add_environment(void* given) {
    if (add_ != nullptr) add_(given);
    record::guarded([&] {
      void* address = get_ != nullptr ? get_() : nullptr;
      const auto [entry, is_new] = environments_.try_emplace(address);
      if (is_new) entry->second.recorded = !(sets_first_aside_ && stack_.empty());
      stack_.push_back(address);
      top_ = &entry->second;
    });
  }

  void remove_environment() {
    if (remove_ != nullptr) remove_();
    if (stack_.empty()) return;
    void* address = stack_.back();
    stack_.pop_back();
    if (top_->handles.empty() && std::count(stack_.begin(), stack_.end(), address) == 0)
      environments_.erase(address);
    top_ = stack_.empty() ? &outside_ : &environments_.at(stack_.back());
  }

 private:
  template <class Function>
  Function* original(const char* name) const {
    return adapter::next_symbol<Function>((prefix_ + name).c_str());
  }

  std::string prefix_;
  void (*timeset_)(const char*, int*,
                   std::size_t) = original<void(const char*, int*, std::size_t)>("timeset_handler");
  void (*timestop_)(const int*) = original<void(const int*)>("timestop_handler");
  void (*add_)(void*) = original<void(void*)>("add_timer_env");
  void (*remove_)() = original<void()>("rm_timer_env");
  void* (*get_)() = original<void*()>("get_timer_env");
  const int* level_;
  bool sets_first_aside_;
  /// Where two of libtiming's libraries have these handlers, the last one records.
  bool records_ = adapter::next_address("timing_dbcsr_handlers") == nullptr;

  std::map<void*, Environment> environments_;  ///< By the address of the program's.
  std::vector<void*> stack_;
  Environment outside_;
  Environment* top_ = &outside_;
};

/// Never destroyed, as exit handlers may time regions.
template <Handlers::Of program>
Handlers& handlers() {
  static Handlers& instance = *new Handlers(program);
  return instance;
}

constexpr auto cp2k = handlers<Handlers::Of::cp2k>;
constexpr auto dbcsr = handlers<Handlers::Of::dbcsr>;

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// Marks a library that has these handlers.
void timing_dbcsr_handlers() {}

void __timings_MOD_timeset_handler(const char* name, int* handle, std::size_t length) {
  cp2k().timeset(name, handle, length);
}
void __timings_MOD_timestop_handler(const int* handle) { cp2k().timestop(handle); }
void __timings_MOD_add_timer_env(void* given) { cp2k().add_environment(given); }
void __timings_MOD_rm_timer_env() { cp2k().remove_environment(); }

void __dbcsr_timings_MOD_timeset_handler(const char* name, int* handle, std::size_t length) {
  dbcsr().timeset(name, handle, length);
}
void __dbcsr_timings_MOD_timestop_handler(const int* handle) { dbcsr().timestop(handle); }
void __dbcsr_timings_MOD_add_timer_env(void* given) { dbcsr().add_environment(given); }
void __dbcsr_timings_MOD_rm_timer_env() { dbcsr().remove_environment(); }
}
#pragma GCC visibility pop

}  // namespace timing::dbcsr
