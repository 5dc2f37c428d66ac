// timing-summary run: becomes the program, with libtiming preloaded.
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "cli/command.hpp"
#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

namespace fs = std::filesystem;

fs::path library_folder() {
  return (fs::read_symlink("/proc/self/exe").parent_path() / TIMING_BIN_TO_LIB).lexically_normal();
}

void prepend(const char* variable, std::string value) {
  const char* before = std::getenv(variable);
  if (before != nullptr && *before != '\0') value += std::string(":") + before;
  setenv(variable, value.c_str(), 1);
}

void preload(const fs::path& folder, const std::vector<std::string>& names) {
  if (folder.string().find_first_of(":;") != std::string::npos) {
    throw Error("the loader cannot preload from " + folder.string() +
                ", which has a colon or semicolon in its name");
  }
  // LD_PRELOAD is split at blanks, and the search path is not.
  const bool by_search = folder.string().find(' ') != std::string::npos;
  if (by_search) prepend("LD_LIBRARY_PATH", folder);
  std::vector<std::string> entries;
  for (const std::string& name : names) {
    if (!fs::exists(folder / name)) throw Error((folder / name).string() + " is missing");
    entries.push_back(by_search ? name : (folder / name).string());
  }
  prepend("LD_PRELOAD", text::join(entries, ":"));
}

/// Names a library in a variable through which a runtime loads its tool, unless the user has.
void offer_tool(const char* variable, const fs::path& library) {
  if (fs::exists(library)) setenv(variable, library.c_str(), 0);
}

[[noreturn]] void become(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments.front(), arguments.data());
  throw Error("cannot run " + words.front() + ": " + std::strerror(errno));
}

void describe(Arguments& arguments) {
  const auto& program = arguments.required<std::vector<std::string>>(
      "PROGRAM", "The program and its arguments, after --");
  const auto& output =
      arguments.option<std::string>("-o,--output", "The result file; this sets TIMING_OUTPUT");
  const auto& mpi = arguments.flag("--mpi", "Time the program's MPI calls too");
  arguments.action([&]() -> int {
    const fs::path folder = library_folder();
    std::vector<std::string> libraries{"libtiming_run.so", "libtiming_drhook.so"};
    if (mpi) libraries.insert(libraries.end(), {"libtiming_mpi.so", "libtiming_mpi_calls.so"});
    preload(folder, libraries);
    offer_tool("NVTX_INJECTION64_PATH", folder / "libtiming_nvtx.so");
    if (std::getenv("KOKKOS_PROFILE_LIBRARY") == nullptr &&
        std::getenv("KOKKOS_TOOLS_LIBS") == nullptr) {
      // Kokkos before 3.7 reads the second, and a later one wants them to agree.
      offer_tool("KOKKOS_TOOLS_LIBS", folder / "libtiming_kokkos.so");
      offer_tool("KOKKOS_PROFILE_LIBRARY", folder / "libtiming_kokkos.so");
    }
    setenv("TIMING_DRHOOK", "1", 0);
    if (!output.empty()) setenv("TIMING_OUTPUT", output.c_str(), 1);
    become(program);
  });
}

const Command command{"run", "Time a program that was not linked with libtiming",
                      "mpiexec -n 4 timing-summary run -- cp2k.psmp -i h2o.inp\n"
                      "mpiexec -n 4 timing-summary run --mpi -o run.h5 -- ./solver",
                      describe};

}  // namespace
}  // namespace timing::cli
