// GPTL's Fortran functions, which both gptl.inc and the module gptl declare as external.
#include <algorithm>

#include "adapters/gptl/gptl.hpp"

using namespace timing::gptl;
using std::size_t;

GPTL_API int gptlinitialize_() { return GPTLinitialize(); }
GPTL_API int gptlfinalize_() { return GPTLfinalize(); }
GPTL_API int gptlenable_() { return GPTLenable(); }
GPTL_API int gptldisable_() { return GPTLdisable(); }
GPTL_API int gptlreset_() { return GPTLreset(); }
GPTL_API int gptlnum_errors_() { return GPTLnum_errors(); }
GPTL_API int gptlnum_warn_() { return 0; }
GPTL_API int gptlsetoption_(const int* /*option*/, const int* /*value*/) { return 0; }
GPTL_API int gptlsetutr_(const int* /*clock*/) { return 0; }

GPTL_API void gptlprocess_namelist_(const char* /*path*/, const int* /*unit*/, int* status,
                                    size_t /*length*/) {
  *status = 0;
}

GPTL_API int gptlstart_(const char* name, size_t length) {
  return start(from_fortran(name, length));
}

GPTL_API int gptlstop_(const char* name, size_t length) { return stop(from_fortran(name, length)); }

GPTL_API int gptlinit_handle_(const char* /*name*/, int* handle, size_t /*length*/) {
  set_handle(*handle);
  return 0;
}

GPTL_API int gptlstart_handle_(const char* name, int* handle, size_t length) {
  set_handle(*handle);
  return start(from_fortran(name, length));
}

GPTL_API int gptlstop_handle_(const char* name, int* /*handle*/, size_t length) {
  return stop(from_fortran(name, length));
}

GPTL_API int gptlpr_(const int* number) { return GPTLpr(*number); }

GPTL_API int gptlpr_file_(const char* path, size_t length) {
  return with_text(path, length, GPTLpr_file);
}

GPTL_API int gptlquery_(const char* name, const int* thread, int* count, int* open, double* wall,
                        double* user, double* system, long long* counters, const int* most_counters,
                        size_t length) {
  return with_text(name, length, [&](const char* text) {
    return GPTLquery(text, *thread, count, open, wall, user, system, counters, *most_counters);
  });
}

GPTL_API int gptlget_wallclock_(const char* name, const int* thread, double* seconds,
                                size_t length) {
  return with_text(name, length,
                   [&](const char* text) { return GPTLget_wallclock(text, *thread, seconds); });
}

GPTL_API int gptlget_count_(const char* name, const int* thread, int* count, size_t length) {
  return with_text(name, length,
                   [&](const char* text) { return GPTLget_count(text, *thread, count); });
}

GPTL_API int gptlget_threadwork_(const char* name, double* most, double* imbalance, size_t length) {
  return with_text(name, length,
                   [&](const char* text) { return GPTLget_threadwork(text, most, imbalance); });
}

GPTL_API int gptlget_nregions_(const int* thread, int* regions) {
  return GPTLget_nregions(*thread, regions);
}

GPTL_API int gptlget_regionname_(const int* thread, const int* region, char* name, size_t length) {
  std::fill_n(name, length, ' ');
  const int status = GPTLget_regionname(*thread, *region, name, static_cast<int>(length));
  std::replace(name, name + length, '\0', ' ');
  return status;
}

GPTL_API int gptlstamp_(double* wall, double* user, double* system) {
  return GPTLstamp(wall, user, system);
}

GPTL_API int gptlget_procsiz_(float* size_mb, float* resident_mb) {
  return GPTLget_procsiz(size_mb, resident_mb);
}

GPTL_API int gptlget_memusage_(float* resident_mb) { return GPTLget_memusage(resident_mb); }

GPTL_API int gptlprint_memusage_(const char* label, size_t length) {
  return with_text(label, length, GPTLprint_memusage);
}

// These read none of their arguments.
GPTL_API int gptlreset_timer_() { return refuse("GPTLreset_timer"); }
GPTL_API int gptlstartstop_val_() { return refuse("GPTLstartstop_val"); }
GPTL_API int gptlget_wallclock_latest_() { return refuse("GPTLget_wallclock_latest"); }
GPTL_API int gptlget_eventvalue_() { return refuse("GPTLget_eventvalue"); }
