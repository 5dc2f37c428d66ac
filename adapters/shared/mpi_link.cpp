#include "adapters/shared/mpi_link.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cerrno>

#include "adapters/shared/loaded.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/sources/library.hpp"
#include "writers/text/names.hpp"

namespace timing::adapter {
namespace {

constexpr const char* calls_symbol = "timing_adapter_mpi_calls";

/// Found when the adapter is loaded, because a relative path does not survive chdir().
const std::filesystem::path& mpi_library() {
  std::error_code ignored;
  static const auto& path = *new std::filesystem::path(
      std::filesystem::absolute(own_folder() / TIMING_MPI_LIBRARY, ignored));
  return path;
}

[[gnu::constructor]] void note_folder() { mpi_library(); }

const MpiCalls* refuse(const std::string& cause) {
  // The first of several adapters speaks for all.
  const auto adapters = definitions("timing_adapter");
  if (record::place().rank == 0 && (adapters.empty() || is_own(adapters.front()))) {
    record::say(text::printable(cause) + "; the timings are not reduced through MPI");
  }
  return nullptr;
}

const MpiCalls* load() {
  if (const auto* linked = any_symbol<const MpiCalls>(calls_symbol)) return linked;
  if (definitions("PMPI_Init").empty()) return nullptr;
  if (const std::string mismatch = mpi_mismatch(); !mismatch.empty()) return refuse(mismatch);
  void* library = dlopen(mpi_library().c_str(), RTLD_NOW | RTLD_LOCAL);
  void* calls = library != nullptr ? dlsym(library, calls_symbol) : nullptr;
  return calls != nullptr ? static_cast<const MpiCalls*>(calls) : refuse(dlerror());
}

}  // namespace

bool mpi_was_initialized() {
  int initialized = 0;
  if (auto* ask = any_symbol<int(int*)>("PMPI_Initialized")) ask(&initialized);
  return initialized != 0;
}

std::string mpi_mismatch() {
  const std::vector<std::string> needed = needed_by(mpi_library());
  if (needed.empty()) return {};
  for (const Definition& mpi : definitions("PMPI_Init")) {
    const auto is_this = [&](const std::string& name) {
      return !name.starts_with("libtiming") &&
             record::address_in(name.c_str(), "PMPI_Init") == mpi.address;
    };
    if (std::any_of(needed.begin(), needed.end(), is_this)) continue;
    const auto own = std::find_if(needed.begin(), needed.end(), [](const std::string& name) {
      return name.starts_with("libmp");
    });
    return "the program's MPI is " + mpi.library + ", but libtiming was built for " +
           (own != needed.end() ? *own : "another");
  }
  return {};
}

const MpiCalls* mpi_calls() noexcept try {
  const int host_errno = errno;
  static const MpiCalls* const calls = load();
  errno = host_errno;
  return calls;
} catch (const std::exception& error) {
  record::say(error.what());
  return nullptr;
}

}  // namespace timing::adapter
