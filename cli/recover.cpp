// timing-summary recover: the snapshots of an unfinished job as a result file.
#include "cli/command.hpp"
#include "cli/save_result.hpp"
#include "cli/terminal.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/snapshot/snapshot.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  const auto& input = arguments.input("FILE", "The job's result path, or its .parts folder");
  const auto& output = arguments.option<std::string>(
      "-o,--output", "The result file to write; by default the job's, or a free name beside it");
  arguments.action([&] {
    if (input.paths().size() > 1) throw Error("recover takes one job at a time");
    const std::string& path = input.paths().front();
    const auto parts = snapshot::open_if_unfinished(path);
    if (!parts) throw Error("there are no snapshots for " + path);
    for (const std::string& note : parts->notes) tell(note);
    if (!output.empty()) check_output(output, input);
    const auto written = output.empty()
                             ? save_result(*parts, snapshot::result_path(path), Existing::keep)
                             : save_result(*parts, output, Existing::replace);
    tell("wrote " + written.string());
    return 0;
  });
}

const Command command{"recover", "Make a result file of an unfinished job's snapshots",
                      "timing-summary recover run.h5\n"
                      "timing-summary recover run.h5.parts -o killed.h5",
                      describe};

}  // namespace
}  // namespace timing::cli
