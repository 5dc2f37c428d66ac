// Dr.Hook's calls, as calls of the recorder.
//
// Preloaded, this also takes the place of every way into libfiat's own initialisation, which would
// install signal handlers and floating-point traps.
#include <cstring>

#include "adapters/shared/loaded.hpp"
#include "adapters/shared/mpi_link.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/settings.hpp"

using namespace timing;

extern "C" {
void timing_drhook_clear_lhook();
/// C's LHOOK.
[[gnu::visibility("default")]] int drhook_lhook = 1;
}

namespace {

enum Action { enter = 0, leave = 1 };

/// `timing-summary run` cannot set DR_HOOK itself, as that would wake a libfiat that is linked in.
bool is_wanted() {
  const bool stated = !record::text_setting("DR_HOOK").empty();
  return record::flag_setting(stated ? "DR_HOOK" : "TIMING_DRHOOK") && !record::disabled();
}

bool initialize() noexcept {
  const bool wanted = is_wanted();
  if (!wanted) {
    drhook_lhook = 0;
#ifdef HAVE_YOMHOOK
    timing_drhook_clear_lhook();
#endif
  }
  record::guarded([&] {
    // The rest of libfiat relies on Dr.Hook to start these.
    for (const char* name : {"__oml_mod_MOD_oml_init", "__ec_args_mod_MOD_ec_args"}) {
      if (auto* start = adapter::any_symbol<void()>(name)) start();
    }
    if (wanted && record::flag_setting("DR_HOOK_NOT_MPI") && !adapter::mpi_was_initialized())
      record::set_place({});
  });
  return wanted;
}

bool is_on() {
  static const bool on = initialize();
  return on;
}

[[gnu::noinline]] void note_file(timing_id id, std::string_view file) noexcept {
  if (id <= record::pooled_id) return;
  record::guarded([&] {
    file = record::trimmed(file.data(), file.size());
    if (!file.empty()) record::set_file(*record::find_name(id), file);
  });
}

/// The id takes the handle's first four bytes, so that a handle may have any precision.
[[gnu::always_inline]] inline void start(std::string_view name, void* handle,
                                         std::string_view file) {
  const timing_id id = record::start(record::trimmed(name.data(), name.size()));
  std::memcpy(handle, &id, sizeof id);
  if (file.empty() || id == 0) return;
  const record::Tree* tree = record::hot_tree;
  if (tree == nullptr || tree->current().name->file == nullptr) note_file(id, file);
}

[[gnu::always_inline]] inline void stop(const void* handle, int size) {
  timing_id id = 0;
  std::memcpy(&id, handle, sizeof id);
  if (size > 0) {
    const record::Tree* tree =
        record::hot_tree != nullptr ? record::hot_tree : record::this_tree_if_any();
    if (tree != nullptr && tree->current().is(id)) record::add_size(size);
  }
  record::stop(id);
}

[[gnu::always_inline]] inline void hook(std::string_view name, int action, void* handle,
                                        std::string_view file, int size) {
  if (!is_on()) return;
  if (action == enter) {
    start(name, handle, file);
  } else if (action == leave) {
    stop(handle, size);
  }
}

/// C callers may leave out a length.
std::string_view from_c(const char* text, int length) {
  if (text == nullptr) return {};
  return {text, length > 0 ? static_cast<std::size_t>(length) : std::strlen(text)};
}

std::string_view from_fortran(const char* text, int length) {
  return {text, static_cast<std::size_t>(std::max(length, 0))};
}

}  // namespace

bool adapter::wants_reduction() { return is_wanted(); }

extern "C" void timing_drhook(const char* name, std::size_t length, int action, void* handle,
                              int size, std::size_t file_length, const char* file) noexcept {
  hook({name, length}, action, handle, {file, file_length}, size);
}

#pragma GCC visibility push(default)
extern "C" {

// The calls of drhook.h.

void Dr_Hook(const char* name, int action, double* handle, const char* file, int size,
             int name_length, int file_length) {
  hook(from_c(name, name_length), action, handle, from_c(file, file_length), size);
}

void drhook_init(int count, char** arguments) {
  // The rest of libfiat learns a C program's command line only from here.
  record::guarded([&] {
    auto* keep = adapter::any_symbol<void(int, char**)>("ec_args");
    if (keep != nullptr && count > 0) keep(count, arguments);
  });
  is_on();
}

int drhook_active() { return is_on() ? 1 : 0; }

void drhook_calltree() {
  if (is_on()) record::guarded([] { record::say(record::describe_stack()); });
}

void c_drhook_start_(const char* name, const int* /*thread*/, double* handle, const char* file,
                     const int* /*size*/, int name_length, int file_length) {
  if (is_on()) start(from_fortran(name, name_length), handle, from_fortran(file, file_length));
}

void c_drhook_end_(const char* /*name*/, const int* /*thread*/, const double* handle,
                   const char* /*file*/, const int* size, int /*length*/, int /*file_length*/) {
  if (is_on()) stop(handle, *size);
}

// What a program's own copy of module yomhook calls.

void dr_hook_util_(int* lhook, const char* name, const int* action, double* handle,
                   const char* file, const int* size, std::size_t name_length,
                   std::size_t file_length) {
  if (*lhook == 0) return;
  if (!is_on()) *lhook = 0;
  hook({name, name_length}, *action, handle, {file, file_length}, *size);
}

void dr_hook_util_multi_(int* lhook, const char* name, const int* action, double* handles,
                         const int* count, const char* file, const int* size,
                         std::size_t name_length, std::size_t file_length) {
  if (*count > 0) dr_hook_util_(lhook, name, action, handles, file, size, name_length, file_length);
}

void dr_hook_init_() { is_on(); }

// libfiat's abort asks for the open regions in this way.
void c_drhook_print_(const int* /*unit*/, const int* /*thread*/, const int* what, int* /*level*/) {
  constexpr int call_tree = 2;
  if (*what == call_tree) drhook_calltree();
}

void c_drhook_watch_() {
  [[maybe_unused]] static const bool said =
      (record::say("libtiming_drhook ignores Dr.Hook's watch points"), true);
}

// There is nothing to set up for these, and the result is written when the program ends.

void c_drhook_init_() {}
void c_drhook_init_signals_() {}
void c_drhook_check_watch_() {}
void c_drhook_memcounter_() {}
void c_drhook_prof_() {}
void dr_hook_end_() {}
}
#pragma GCC visibility pop
