#include "mpi_reduce/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "libtiming/record/run.hpp"
#include "libtiming/sources/library.hpp"

namespace timing::mpi {
namespace {

using GetVersion = decltype(&PMPI_Get_library_version);

std::string version_from(GetVersion get) {
  std::array<char, std::max(8192, MPI_MAX_LIBRARY_VERSION_STRING)> text{};  // MPICH's is larger.
  int length = 0;
  get(text.data(), &length);
  std::string version = text.data();
  std::replace(version.begin(), version.end(), '\t', ' ');
  return version.substr(0, version.find_first_of(",\n"));
}

bool is_our_kind(const std::string& version) {
#ifdef OPEN_MPI
  return version.find("MPICH") == std::string::npos;
#else
  return version.find("Open MPI") == std::string::npos;
#endif
}

}  // namespace

std::string library_version() { return version_from(PMPI_Get_library_version); }

bool is_our_kind_of_mpi() {
  static const bool same = is_our_kind(library_version());
  return same;
}

void refuse_foreign_binding(const void* function) {
  Dl_info binding{};
  if (dladdr(function, &binding) == 0 || !is_our_kind_of_mpi()) return;
  // This searches the binding's own dependencies.
  void* get = record::address_in(binding.dli_fname, "PMPI_Get_library_version");
  if (get == nullptr) return;
  const std::string theirs = version_from(reinterpret_cast<GetVersion>(get));
  if (is_our_kind(theirs)) return;
  record::say(
      fmt::format("this program's MPI is {}, but libtiming_mpi was built for {}; link one "
                  "that was built for the program's",
                  theirs, library_version()));
  _exit(2);
}

}  // namespace timing::mpi
