#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  auto& input = arguments.input("FILE");
  arguments.action([&] {
    const auto result = input.open();
    for (const Timer& timer : result->profile().timers) print(timer.name + '\n');
    return 0;
  });
}

const Command command{"", "Show where the time of a run went", "timing-summary run.h5", describe};

}  // namespace
}  // namespace timing::cli
