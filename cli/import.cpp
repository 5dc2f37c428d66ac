// timing-summary import: a log as a result file.
#include "cli/command.hpp"
#include "cli/save_result.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  const auto& input =
      arguments.input("LOG", "An output of QE, CP2K or DBCSR, or drhook.prof files");
  const auto& output = arguments.required<std::string>("-o,--output", "The result file to write");
  arguments.action([&] {
    check_output(output, input);
    save_result(*input.open(), output, Existing::replace);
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
