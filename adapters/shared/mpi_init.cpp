// The wrappers of MPI_Init that every adapter has. Their signatures are the same in every MPI.
#include "adapters/shared/loaded.hpp"
#include "adapters/shared/mpi_link.hpp"
#include "libtiming/record/run.hpp"

using namespace timing;

namespace {

/// An error in every MPI.
constexpr int failed = 1;

/// A wrapper in the program itself that leads here is the static libtiming_mpi's. A second
/// reduction would put an empty result in the place of that one's.
bool program_reduces() {
  return adapter::any_address("MPI_Init") != adapter::definitions("MPI_Init").front().address;
}

/// Gives `call` the function that the wrapper hides. Returns false if there is none.
template <class Function, class Call>
bool initialize(const char* name, Call call) {
  auto* next = adapter::next_symbol<Function>(name);
  if (next == nullptr) {
    record::say(std::string("no shared library has ") + name +
                "; link a static MPI library before the adapter");
    return false;
  }
  const bool wanted = adapter::wants_reduction() && !program_reduces();
  call(next);
  const adapter::MpiCalls* calls = wanted ? adapter::mpi_calls() : nullptr;
  if (calls != nullptr) calls->after_init();
  return true;
}

template <class... Arguments>
int from_c(const char* name, Arguments... arguments) {
  int status = failed;
  initialize<int(Arguments...)>(name, [&](auto* next) { status = next(arguments...); });
  return status;
}

/// mpi_f08 may pass no `error`.
template <class... Arguments>
void from_fortran(const char* name, int* error, Arguments... arguments) {
  const auto call = [&](auto* next) { next(arguments..., error); };
  if (!initialize<void(Arguments..., int*)>(name, call) && error != nullptr) *error = failed;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// Marks a library as one of the adapters.
void timing_adapter() {}

int MPI_Init(int* count, char*** arguments) { return from_c("MPI_Init", count, arguments); }

int MPI_Init_thread(int* count, char*** arguments, int required, int* provided) {
  return from_c("MPI_Init_thread", count, arguments, required, provided);
}

void mpi_init_(int* error) { from_fortran("mpi_init_", error); }
void mpi_init_f08_(int* error) { from_fortran("mpi_init_f08_", error); }

void mpi_init_thread_(const int* required, int* provided, int* error) {
  from_fortran("mpi_init_thread_", error, required, provided);
}

void mpi_init_thread_f08_(const int* required, int* provided, int* error) {
  from_fortran("mpi_init_thread_f08_", error, required, provided);
}
}
#pragma GCC visibility pop
