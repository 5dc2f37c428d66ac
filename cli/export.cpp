#include <utility>

#include "cli/command.hpp"
#include "cli/save_text.hpp"
#include "cli/terminal.hpp"
#include "writers/callgrind/callgrind.hpp"
#include "writers/csv/csv.hpp"
#include "writers/folded/folded.hpp"
#include "writers/json/json.hpp"
#include "writers/text/cautions.hpp"

namespace timing::cli {
namespace {

using text::Sink;
using text::View;

void write_each_rank(const View& view, const Sink& sink, bool shows_progress) {
  if (view.run().rank_info.empty()) throw Error("the input has only statistics over ranks");
  const RankStream next = view.result().rank_stream();
  Progress progress("Exporting ranks", view.run().rank_info.size());
  csv::write_ranks(
      view.run(),
      [&] {
        if (shows_progress) progress.advance();
        return next();
      },
      sink);
}

void write_format(const std::string& format, const View& view, const Sink& sink) {
  if (format == "json") return json::write(view, sink);
  if (format == "hatchet") return json::write_hatchet(view, sink);
  if (format == "callgrind") return callgrind::write(view, sink);
  if (format == "folded") return folded::write(view, sink);
  if (view.rank_rows() == nullptr) return csv::write_reduced(view, sink);
  std::optional<RankProfile> rows = *view.rank_rows();
  csv::write_ranks(
      view.run(), [&] { return std::exchange(rows, std::nullopt); }, sink);
}

/// Stops early if the reader closes the pipe.
void describe(Arguments& arguments) {
  auto& input = arguments.input("FILE");
  auto& format = arguments.choice("--format", "What to write",
                                  {"json", "csv", "callgrind", "folded", "hatchet"});
  auto& rank = arguments.option<std::optional<int>>("--rank", "Export this rank alone, from 0");
  auto& per_rank = arguments.flag("--per-rank", "csv: a row for each rank and timer");
  auto& output = arguments.option<std::string>("-o,--output", "A file to write in place of stdout");

  arguments.action([&] {
    if (per_rank && format != "csv") throw Error("--per-rank needs --format csv");
    if (!output.empty()) input.refuse_as_output(output);
    const auto result = input.open();
    const View view(*result, {.rank = rank});
    if (!view.run().complete()) tell(text::partial_notice(view.run()));
    const bool on_stdout = output.empty() || output == "-";
    const Export write = [&](const Sink& sink) {
      if (!per_rank || rank) return write_format(format, view, sink);
      write_each_rank(view, sink, !on_stdout || !prints_to_terminal());
    };
    save_text(write, output);
    return 0;
  });
}

const Command command{"export", "Write a run in a format that other tools read",
                      "timing-summary export --format json run.h5 | jq '.timers[0].total'\n"
                      "timing-summary export --format csv --per-rank run.h5 -o ranks.csv\n"
                      "timing-summary export --format callgrind --rank 0 run.h5 -o callgrind.out\n"
                      "timing-summary export --format folded run.h5 -o run.folded",
                      describe};

}  // namespace
}  // namespace timing::cli
