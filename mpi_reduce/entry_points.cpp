// What libtiming_mpi exports: its own calls, and a wrapper for each way to initialise MPI.
#include <dlfcn.h>
#include <timing/mpi.h>

#include "mpi_reduce/finalize_hook.hpp"
#include "mpi_reduce/guard.hpp"
#include "mpi_reduce/library.hpp"

using namespace timing;

namespace {

/// The function that a wrapper hides, which may be another tool's wrapper.
template <class Function>
Function* next(const char* name, Function* otherwise) {
  void* found = dlsym(RTLD_NEXT, name);
  if (found == nullptr) return otherwise;
  mpi::guarded([&] { mpi::refuse_foreign_binding(found); });
  return reinterpret_cast<Function*>(found);
}

// With a static MPI library there is no next Fortran function. mpi_f08 may pass no `error`.

void init_through_c(MPI_Fint* error) {
  const int status = PMPI_Init(nullptr, nullptr);
  if (error != nullptr) *error = status;
}

void init_thread_through_c(const MPI_Fint* required, MPI_Fint* provided, MPI_Fint* error) {
  const int status = PMPI_Init_thread(nullptr, nullptr, *required, provided);
  if (error != nullptr) *error = status;
}

MPI_Comm from_fortran(MPI_Fint comm) {
  return mpi::is_running() ? PMPI_Comm_f2c(comm) : MPI_COMM_NULL;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void timing_mpi_attach(MPI_Comm comm) noexcept { mpi::attach(comm); }
void timing_mpi_write(MPI_Comm comm, const char* path) noexcept { mpi::write(comm, path); }

void timing_mpi_attach_fortran(MPI_Fint comm) { mpi::attach(from_fortran(comm)); }
void timing_mpi_write_fortran(MPI_Fint comm, const char* path) {
  mpi::write(from_fortran(comm), path);
}

[[gnu::visibility("default")]] int MPI_Init(int* count, char*** arguments) {
  const int status = next("MPI_Init", PMPI_Init)(count, arguments);
  mpi::after_init();
  return status;
}

[[gnu::visibility("default")]] int MPI_Init_thread(int* count, char*** arguments, int required,
                                                   int* provided) {
  const int status =
      next("MPI_Init_thread", PMPI_Init_thread)(count, arguments, required, provided);
  mpi::after_init();
  return status;
}

// Open MPI's Fortran bindings, and MPICH's mpi_f08, go straight to PMPI_Init.

void mpi_init_(MPI_Fint* error) {
  next("mpi_init_", init_through_c)(error);
  mpi::after_init();
}

void mpi_init_f08_(MPI_Fint* error) {
  next("mpi_init_f08_", init_through_c)(error);
  mpi::after_init();
}

void mpi_init_thread_(const MPI_Fint* required, MPI_Fint* provided, MPI_Fint* error) {
  next("mpi_init_thread_", init_thread_through_c)(required, provided, error);
  mpi::after_init();
}

void mpi_init_thread_f08_(const MPI_Fint* required, MPI_Fint* provided, MPI_Fint* error) {
  next("mpi_init_thread_f08_", init_thread_through_c)(required, provided, error);
  mpi::after_init();
}
}
#pragma GCC visibility pop
