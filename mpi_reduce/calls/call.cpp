#include "mpi_reduce/calls/call.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "libtiming/record/run.hpp"
#include "libtiming/sources/library.hpp"
#include "mpi_reduce/calls/mpi_time.hpp"

namespace timing::mpi {
namespace {

/// Also looks where RTLD_NEXT does not: in what a plug-in, such as a Python module, has brought.
void* find_anywhere(const std::string& symbol) {
  for (const std::string& object : record::loaded_libraries()) {
    void* handle = dlopen(object.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) continue;
    // The handle stays open, so that the function stays where it is.
    if (void* found = dlsym(handle, symbol.c_str())) return found;
    dlclose(handle);
  }
  return nullptr;
}

/// By its profiling name, which no wrapper has.
void* find_fortran(const char* symbol) {
  if (void* found = find_anywhere(std::string("p") + symbol)) return found;
  return find_anywhere("pmpir" + std::string(symbol + 3));  // MPICH's mpi_f08.
}

}  // namespace

void* Call::prepare(void* otherwise) noexcept {
  void* found = dlsym(RTLD_NEXT, symbol_);
  if (found == nullptr) found = otherwise;
  try {
    if (found == nullptr) found = find_fortran(symbol_);
    if (found == nullptr) {
      record::say(std::string(symbol_) +
                  " was called, but MPI's shared Fortran library is missing");
    }
    record::Name& name = record::intern(timer_);
    if (name.id != record::pooled_id) name.mpi_call = true;
    id_ = name.id;
  } catch (const std::exception&) {
    record::note_problem(problem::limit, "memory");
  }
  if (found == nullptr) std::abort();  // As the loader does for a symbol that nothing defines.
  next_ = found;
  return found;
}

timing_id TimedCall::start_carefully(timing_id id) noexcept {
  if (record::is_off()) return 0;
  // A program's own region of the same name, right around the call, has counted it already.
  const record::Tree* tree = record::this_tree_if_any();
  const bool counted = tree != nullptr && id != record::pooled_id && tree->current().is(id);
  if (!counted) record::start_carefully(id);
  note_calling_thread();
  return counted ? 0 : id;
}

}  // namespace timing::mpi
