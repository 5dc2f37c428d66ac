// The C functions of table.inc. Their parameters are taken from mpi.h.
#include <tuple>

#include "mpi_reduce/calls/wrap.hpp"

using namespace timing::mpi;

namespace {

template <class... Parameters>
std::tuple<Parameters...> parameters_of(int (*)(Parameters...));

}  // namespace

#define PARAMETER(function, position) \
  std::tuple_element_t<position, decltype(parameters_of(function))> a##position

#define WRAP(name, count, size)                                                                    \
  extern "C" [[gnu::visibility("default")]] int MPI_##name(LIST_##count(PARAMETER, PMPI_##name)) { \
    static constinit Call call("MPI_" #name, "MPI_" #name);                                        \
    auto* const next = call.next(PMPI_##name);                                                     \
    if (inside_call) return next(LIST_##count(ARGUMENT, name));                                    \
    return time_call(call, size, [&] { return next(LIST_##count(ARGUMENT, name)); });              \
  }

#define PLAIN(name, lower, count, size) WRAP(name, count, size)
#define TEXT PLAIN
#define BUFFER PLAIN
#if MPI_VERSION >= 4
#define DATA(name, lower, count, size) WRAP(name, count, size) WRAP(name##_c, count, size)
#else
#define DATA PLAIN
#endif

#include "mpi_reduce/calls/table.inc"
