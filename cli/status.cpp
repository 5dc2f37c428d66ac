// timing-summary status: where the ranks of a running or dead job are.
#include <chrono>
#include <thread>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "writers/text/status_report.hpp"

namespace timing::cli {
namespace {

void describe(Arguments& arguments) {
  const auto& input = arguments.input("FILE", "The job's result path, or its .parts folder");
  const auto& watch = arguments.flag("-w,--watch", "Refresh until the job has finished");
  const auto& interval = arguments.option<double>("--interval", "Seconds between refreshes", 10);
  arguments.action([&] {
    if (!(interval > 0 && interval < 1e6))
      throw Error("--interval must be a positive number of seconds");
    for (const char* clear = watch && prints_to_terminal() ? "\033[H\033[J" : "";;) {
      const auto result = input.open();
      const auto now = std::chrono::system_clock::now().time_since_epoch();
      const bool read =
          print(clear + text::status_report(result->profile(), now / std::chrono::nanoseconds(1)));
      if (!watch || !read || result->profile().complete()) return 0;
      std::this_thread::sleep_for(std::chrono::duration<double>(interval));
    }
  });
}

const Command command{"status", "Show which region each rank of a running or dead job is in",
                      "timing-summary status run.h5\n"
                      "timing-summary status run.h5.parts --watch",
                      describe};

}  // namespace
}  // namespace timing::cli
