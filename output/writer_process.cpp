#include "output/writer_process.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <gnu/lib-names.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <vector>

#include "libtiming/profile/result.hpp"
#include "libtiming/record/settings.hpp"

namespace timing::output {
namespace {

namespace fs = std::filesystem;

/// Taken at load time, because the loader's path may be relative to the folder of that moment.
const fs::path& library_folder() {
  static const fs::path& folder = *new fs::path([] {
    Dl_info self{};
    std::error_code ignored;
    const bool known = dladdr(reinterpret_cast<void*>(&library_folder), &self) != 0;
    return known ? fs::weakly_canonical(self.dli_fname, ignored).parent_path() : fs::path();
  }());
  return folder;
}

[[gnu::constructor]] void find_library() { library_folder(); }

/// Beside the shared library. A statically linked program has only the paths of the build.
fs::path writer_program() {
  const std::string_view chosen = record::text_setting("TIMING_WRITER");
  if (!chosen.empty()) return chosen;
  for (const fs::path& folder :
       {library_folder(), fs::path(TIMING_BUILT_IN), fs::path(TIMING_INSTALLED_IN)}) {
    if (access((folder / TIMING_WRITER).c_str(), X_OK) == 0) return folder / TIMING_WRITER;
  }
  return library_folder() / TIMING_WRITER;
}

/// What is preloaded into the host has no business in the writer. Huge pages spare that a third of
/// its time on a large result.
std::vector<char*> writer_environment() {
  std::vector<char*> kept{const_cast<char*>("GLIBC_TUNABLES=glibc.malloc.hugetlb=1")};
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!text.starts_with("LD_PRELOAD=") && !text.starts_with("GLIBC_TUNABLES="))
      kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

/// The C library's own. Nsight Compute's wrapper of it ends the process if it is called at exit.
decltype(&posix_spawn) plain_spawn() {
  void* library = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
  void* found = library != nullptr ? dlsym(library, "posix_spawn") : nullptr;
  return found != nullptr ? reinterpret_cast<decltype(&posix_spawn)>(found) : posix_spawn;
}

}  // namespace

WriterProcess::WriterProcess(const Destination& destination, Input input) {
  const fs::path program = writer_program();
  const std::array<const char*, 6> arguments{
      program.c_str(),
      protocol,
      destination.path.c_str(),
      destination.existing == Existing::keep ? "keep" : "replace",
      input == Input::parts ? destination.run.c_str() : nullptr,
      nullptr};
  const std::vector<char*> environment = writer_environment();

  std::array<int, 2> ends{-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
  socket_ = Descriptor(ends[0]);
  const Descriptor their_end(ends[1]);
  if (error == 0) {
    // Unlike fork(), this copies no memory and runs none of the host's or MPI's handlers.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, their_end.get(), STDIN_FILENO);
    error = plain_spawn()(&process_, program.c_str(), &actions, nullptr,
                          const_cast<char* const*>(arguments.data()), environment.data());
    posix_spawn_file_actions_destroy(&actions);
  }
  failure_ = fmt::format("cannot write {}: {} {}", destination.path.string(), program.string(),
                         error == 0 ? "ended without an answer"
                                    : "does not start: " + std::generic_category().message(error));
  if (error != 0) process_ = 0;
}

WriterProcess::~WriterProcess() {
  socket_.close();
  while (process_ > 0 && waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void WriterProcess::send(Kind kind, std::string_view bytes) { send_message(socket_, kind, bytes); }

WriterProcess::Answer WriterProcess::finish() {
  send(Kind::end, {});
  std::vector<std::string> findings;
  while (auto message = receive_message(socket_)) {
    if (message->kind == Kind::written) return {message->bytes, std::move(findings)};
    if (message->kind != Kind::finding) throw Error(message->bytes);
    findings.push_back(std::move(message->bytes));
  }
  throw Error(failure_);
}

}  // namespace timing::output
