#include "cli/save_text.hpp"

#include <fstream>
#include <utility>

#include "cli/open_input.hpp"
#include "cli/terminal.hpp"
#include "writers/files/atomic_file.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::cli {
namespace {

void to_stdout(const Export& write) {
  struct Closed : std::exception {};
  std::string pending;
  try {
    write([&](std::string_view piece) {
      pending += piece;
      if (pending.size() >= 1U << 16U && !print(std::exchange(pending, {}))) throw Closed{};
    });
  } catch (const Closed&) {
    return;
  }
  print(pending);
}

void to_file(const Export& write, const std::string& path) {
  // `html -o *.h5` names a result as the output.
  if (is_result_file(path)) throw Error("cannot write " + path + ": it is an HDF5 file");
  write_atomically(path, Existing::replace, [&](const std::filesystem::path& temporary) {
    std::ofstream file(temporary, std::ios::binary);
    write([&](std::string_view piece) { file << piece; });
    file.close();
    if (!file) fail_to_write(path);
  });
}

}  // namespace

void save_text(const Export& write, const std::string& path) {
  path.empty() || path == "-" ? to_stdout(write) : to_file(write, path);
}

}  // namespace timing::cli
