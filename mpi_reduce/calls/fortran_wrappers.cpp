// The Fortran subroutines of table.inc. mpif.h and `use mpi` share one symbol, and mpi_f08 has
// another. Each goes on to MPI's own subroutine, which alone knows Fortran's special addresses.
#include "mpi_reduce/calls/wrap.hpp"

using namespace timing::mpi;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PARAMETER(of, position) Fortran* a##position
#define NO_LENGTH(type)
#define WITH_LENGTH(type) , type length
// NOLINTEND(bugprone-macro-parentheses)

// mpi_f08 may pass no `error`.
#define WRAP(name, symbol, count, size, LENGTH)                                                \
  extern "C" [[gnu::visibility("default")]] void symbol(LIST_##count(PARAMETER, name),         \
                                                        MPI_Fint* error LENGTH(std::size_t)) { \
    static constinit Call call("MPI_" #name, #symbol);                                         \
    auto* const next = call.next<decltype(symbol)>();                                          \
    if (inside_call) return next(LIST_##count(ARGUMENT, name), error LENGTH());                \
    MPI_Fint own_error = MPI_SUCCESS;                                                          \
    if (error == nullptr) error = &own_error;                                                  \
    time_call(call, size, [&] {                                                                \
      next(LIST_##count(ARGUMENT, name), error LENGTH());                                      \
      return *error;                                                                           \
    });                                                                                        \
  }

#define BOTH(name, lower, f08, count, size, LENGTH) \
  WRAP(name, mpi_##lower##_, count, size, LENGTH)   \
  WRAP(name, mpi_##lower##f08, count, size, LENGTH)

#define PLAIN(name, lower, count, size) BOTH(name, lower, _f08_, count, size, NO_LENGTH)
#define TEXT(name, lower, count, size) BOTH(name, lower, _f08_, count, size, WITH_LENGTH)
#ifdef MPICH_VERSION
#define BUFFER(name, lower, count, size) BOTH(name, lower, _f08ts_, count, size, NO_LENGTH)
#else
#define BUFFER PLAIN
#endif
#define DATA BUFFER

#include "mpi_reduce/calls/table.inc"

// `use mpi` calls these when the base is a C pointer.
WRAP(Win_allocate, mpi_win_allocate_cptr_, 6, no_size(), NO_LENGTH)
WRAP(Win_allocate_shared, mpi_win_allocate_shared_cptr_, 6, no_size(), NO_LENGTH)
