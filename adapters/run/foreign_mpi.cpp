// `timing-summary run --mpi` must preload libraries that are bound to one MPI. This keeps them out
// of a program on another.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "adapters/shared/mpi_link.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/settings.hpp"
#include "writers/text/names.hpp"

namespace timing {
namespace {

bool is_bound_to_mpi(const std::string& library) {
  return library.substr(library.rfind('/') + 1).starts_with("libtiming_mpi");
}

/// Empty unless those libraries are preloaded and the process has another MPI. Then `rest` is what
/// else is preloaded.
std::string conflict(std::vector<std::string>& rest) {
  rest =
      text::split(text::replaced(std::string(record::text_setting("LD_PRELOAD")), " ", ':'), ':');
  return std::erase_if(rest, is_bound_to_mpi) > 0 ? text::printable(adapter::mpi_mismatch()) : "";
}

/// Before the program has done anything, it can start again without them.
[[gnu::constructor]] void restart_if_foreign(int /*count*/, char** arguments) {
  record::guarded([&] {
    std::vector<std::string> rest;
    const std::string cause = conflict(rest);
    if (cause.empty()) return;
    if (record::place().rank == 0) record::say(cause + "; MPI calls are not timed");
    setenv("LD_PRELOAD", text::join(rest, ":").c_str(), 1);
    execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), arguments);
  });
}

}  // namespace

bool adapter::wants_reduction() {
  // A program that has loaded another MPI while running, as Python does, would crash in MPI_Init.
  std::vector<std::string> rest;
  const std::string cause = conflict(rest);
  if (cause.empty()) return true;
  record::say(cause + "; run the program without --mpi");
  _exit(2);
}

}  // namespace timing
