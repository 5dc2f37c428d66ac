// Which MPI the process has. Nothing here takes a handle, so all of it is safe with any MPI.
#pragma once

#include <string>

namespace timing::mpi {

/// The first line of the library's own description.
std::string library_version();

/// Open MPI's handles are pointers and MPICH's are integers, so a mix of the two would crash.
bool is_our_kind_of_mpi();

/// A Fortran program names only its MPI's binding, and so the MPI that this library was linked with
/// takes that binding's calls. If the two differ in kind, this ends the process with the cause.
void refuse_foreign_binding(const void* function);

}  // namespace timing::mpi
