// timing-summary FILE: the command that runs when none is named.
#include "writers/text/tables.hpp"

#include <filesystem>

#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace timing::cli {
namespace {

/// Choices without a default: the style has its own.
std::vector<std::string> optional_choice(std::vector<std::string> names) {
  names.emplace(names.begin());
  return names;
}

void describe(Arguments& arguments) {
  auto& input = arguments.input("FILE");
  auto& style = arguments.choice("--style", "The layout", text::style_names());
  auto& stat = arguments.choice("--stat", "The statistic over ranks to show and to sort by",
                                optional_choice(text::stat_names()));
  auto& rank = arguments.option<std::optional<int>>("--rank", "Show this rank alone, from 0");
  auto& sort = arguments.choice("--sort", "The order of the rows; first is the order of first use",
                                optional_choice(text::sort_names()));
  auto& top = arguments.option<int>("--top", "Show only the N largest rows");
  auto& threshold = arguments.option<double>(
      "--threshold", "Show only rows of at least this fraction of the largest, such as 0.02");
  auto& filter = arguments.option<std::string>(
      "--filter", "Show only names that contain this text, or match it as a shell pattern");
  auto& depth = arguments.option<int>("--depth", "Show only N levels of a tree");
  auto& wide = arguments.flag("--wide", "Never shorten a name or leave out a column");
  auto& no_max_rank = arguments.flag("--no-maxrank", "dbcsr: leave out the MAXRANK column");
  auto& plain_seconds = arguments.flag("--seconds", "qe: give the total clock in plain seconds");
  auto& cpu_per_thread =
      arguments.flag("--cpu-per-thread", "qe: divide CPU time by the threads of a rank");
  auto& flat = arguments.flag("--flat", "profiler: leave out the nested table");

  arguments.action([&] {
    const std::string& first = input.paths().front();
    if (input.paths().size() > 1 && !std::filesystem::exists(first)) {
      throw Error("'" + first + "' is neither a command nor a file; try --help");
    }
    if (top < 0 || depth < 0) throw Error("--top and --depth take a number of 0 or more");
    if (threshold < 0 || threshold > 1) throw Error("--threshold takes a fraction from 0 to 1");
    const text::Options options{.style = text::style_named(style).value_or(text::Style::table),
                                .stat = text::stat_named(stat),
                                .rank = rank,
                                .sort = text::sort_named(sort),
                                .top = static_cast<std::size_t>(top),
                                .threshold = threshold,
                                .filter = filter,
                                .depth = static_cast<std::size_t>(depth),
                                .colour = use_colour(),
                                .wide = wide,
                                .max_rank = !no_max_rank,
                                .plain_seconds = plain_seconds,
                                .cpu_per_thread = cpu_per_thread,
                                .nested = !flat};
    print(text::render(*input.open(), options));
    return 0;
  });
}

const Command command{"", "Show where the time of a run went, and on which rank",
                      "timing-summary run.h5\n"
                      "timing-summary run.h5 --sort self --top 10\n"
                      "timing-summary run.h5 --style tree --threshold 0.01\n"
                      "timing-summary run.h5 --style qe --rank 0\n"
                      "timing-summary cp2k.out --filter 'dbcsr_*'",
                      describe};

}  // namespace
}  // namespace timing::cli
