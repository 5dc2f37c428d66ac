// timing-summary import: a log as a result file.
#include <fmt/core.h>

#include <filesystem>

#include "cli/command.hpp"
#include "writers/files/atomic_file.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::cli {
namespace {

namespace fs = std::filesystem;

/// `import -o drhook.prof.*` names a log as the output, so only a result file is ever replaced.
void check_output(const std::string& output, const Input& input) {
  input.refuse_as_output(output);
  std::error_code error;
  if (fs::is_regular_file(output, error) && !fs::is_empty(output, error) &&
      !hdf5::is_hdf5(output)) {
    throw Error(fmt::format("cannot write {}: it exists and is not a result file", output));
  }
}

void describe(Arguments& arguments) {
  const auto& input =
      arguments.input("LOG", "An output of QE, CP2K or DBCSR, or drhook.prof files");
  const auto& output = arguments.required<std::string>("-o,--output", "The result file to write");
  arguments.action([&] {
    check_output(output, input);
    const auto result = input.open();
    write_atomically(output, Existing::replace, [&](const fs::path& temporary) {
      hdf5::write(temporary, result->profile(), result->rank_stream());
    });
    return 0;
  });
}

const Command command{"import", "Convert a QE, CP2K, DBCSR or Dr.Hook log to a result file",
                      "timing-summary import pw.out -o pw.h5\n"
                      "timing-summary import drhook.prof.* -o ifs.h5\n"
                      "timing-summary import <(zcat cp2k.out.gz) --run 2 -o cp2k.h5",
                      describe};

}  // namespace
}  // namespace timing::cli
