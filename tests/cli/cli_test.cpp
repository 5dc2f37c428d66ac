#include <doctest/doctest.h>

#include "tests/support/scratch.hpp"
#include "tests/text/runs.hpp"
#include "writers/hdf5/hdf5.hpp"

using namespace timing;
using namespace timing::test;

namespace {

/// A folder with run.h5.
class Folder : public Scratch {
 public:
  explicit Folder(std::vector<RankProfile> ranks = one_slow_rank()) {
    const MemoryResult result(std::move(ranks));
    hdf5::write(*this / "run.h5", result.profile(), result.rank_stream());
  }

  /// What a command prints, which must succeed quietly.
  std::string output(const std::string& command) const {
    const Outcome outcome = run(command);
    CAPTURE(command);
    CHECK(outcome.status == 0);
    CHECK(outcome.err == "");  // NOLINT(readability-container-size-empty)
    return outcome.out;
  }

  /// The one line with which timing-summary refuses these arguments.
  std::string refusal(const std::string& arguments) const {
    const Outcome outcome = run("timing-summary " + arguments);
    CAPTURE(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(count(outcome.err, "\n") == 1);
    CHECK(outcome.err.starts_with("timing-summary: "));
    return outcome.err;
  }
};

}  // namespace

TEST_CASE("options reach the tables") {
  const Folder folder;
  const auto prints = [&](const std::string& options, std::string_view part) {
    return contains(folder.output("timing-summary run.h5 " + options), part);
  };
  CHECK(prints("", "\nwork       1  1.000  3.000  9.000        2"));
  CHECK(prints("--style qe --stat mean", "work         :      3.00s CPU"));
  CHECK(prints("--style=qe --rank 02", "Clocks: rank 2 of 4"));
  CHECK(prints("--style qe --seconds --cpu-per-thread", "divided by 1 thread"));
  CHECK(prints("--style dbcsr --no-maxrank --sort self --threshold 0.9", "9.000\n ---"));
  CHECK(prints("--style drhook --rank 1", "proc#2"));
  CHECK(prints("--style profiler --flat", "66.67\n ====="));
  CHECK(prints("--style tree --depth 1", "Showing 1 of 3 paths."));
  CHECK(prints("--filter 'w*' --top 1 --wide", "CPU\nwork "));
}

TEST_CASE("bad usage and unreadable input get one line, and status 2") {
  const Folder folder;
  CHECK(contains(folder.refusal(""), "FILE is required"));
  CHECK(contains(folder.refusal("exprot run.h5"), "'exprot' is neither a command nor a file"));
  CHECK(contains(folder.refusal("run.h5 --styel qe"), "unknown option --styel"));
  CHECK(contains(folder.refusal("run.h5 --style gprof"), "one of table, qe, dbcsr"));
  CHECK(contains(folder.refusal("run.h5 --style"), "--style"));
  CHECK(contains(folder.refusal("run.h5 --rank 1.5"), "whole number, not '1.5'"));
  CHECK(contains(folder.refusal("run.h5 --rank -1"), "has ranks 0-3"));
  CHECK(contains(folder.refusal("run.h5 --top -1"), "0 or more"));
  CHECK(contains(folder.refusal("run.h5 --threshold nan"), "takes a number"));
  CHECK(contains(folder.refusal("run.h5 --threshold 2"), "from 0 to 1"));
  CHECK(contains(folder.refusal("export --per-rank run.h5"), "needs --format csv"));
  CHECK(contains(folder.refusal("$'gone\\e\\n.h5'"), "gone\\x1b\\x0a.h5"));

  const std::string whole = folder.read("run.h5");
  folder.write("cut.h5", whole.substr(0, whole.size() / 2));
  folder.write("notes.txt", "nothing about time\n");
  CHECK(contains(folder.refusal("cut.h5"), "cut.h5"));
  CHECK(contains(folder.refusal("export notes.txt"), "notes.txt"));
  CHECK(contains(folder.refusal("run.h5 >/dev/full"), "No space left on device"));
}

TEST_CASE("file names reach the command as they are") {
  const Folder folder;
  CHECK(contains(folder.output("cp run.h5 '[a,b]'; timing-summary '[a,b]'"), "demo: 4 ranks"));
  CHECK(contains(folder.output("cp run.h5 ./--help; timing-summary -- --help"), "demo: 4 ranks"));
}

TEST_CASE("export writes to stdout or a file, but never over its input") {
  const Folder folder;
  CHECK(contains(folder.output("timing-summary export run.h5"), "\"complete\": true"));
  CHECK(folder.output("timing-summary export --format folded --rank 2 run.h5 -o f").empty());
  CHECK(folder.read("f") == "main;work 9000000000\n");
  CHECK(count(folder.output("timing-summary export --format csv run.h5"), "\n") == 4);
  CHECK(count(folder.output("timing-summary export --format csv --per-rank run.h5"), "\n") == 13);
  CHECK(contains(folder.output("timing-summary export --format csv --rank 2 run.h5"),
                 "\n2,\"node1\",\"work\",1,9,9,"));
  CHECK(contains(folder.refusal("export run.h5 -o ./run.h5"), "it is the input"));
  CHECK(contains(folder.refusal("export run.h5 -o none/f"), "none/f"));
  CHECK(folder.list() == std::vector<std::string>{"f", "run.h5"});
}

TEST_CASE("a page or an export never replaces a result") {
  const Folder folder;
  folder.output("cp run.h5 other.h5");
  for (const char* command : {"html -o *.h5", "export -o *.h5"}) {
    CHECK(contains(folder.refusal(command), "cannot write other.h5: it is an HDF5 file"));
  }
  CHECK(folder.read("other.h5") == folder.read("run.h5"));
}

TEST_CASE("the export of a partial run comes with a warning") {
  const Outcome outcome =
      Folder({make_rank(1, 2, {{"a", 1}})}).run("timing-summary export --format folded run.h5");
  CHECK(outcome.out == "a 1000000000\n");
  CHECK(outcome.err == "timing-summary: PARTIAL result: 1 rank missing (0)\n");
}

TEST_CASE("a closed pipe is quiet, whether or not SIGPIPE is ignored") {
  const Folder folder({rank_with(numbered_names(5000))});
  for (const char* start : {"timing-summary", "trap '' PIPE; timing-summary"}) {
    CHECK(folder.output(start + std::string(" run.h5 | head -c 3")) == "Run");
    CHECK(folder.output(start + std::string(" export run.h5 | head -c 1")) == "{");
  }
}

TEST_CASE("colour is for terminals, and NO_COLOR turns it off") {
  const Folder folder;
  CHECK(!contains(folder.output("TERM=xterm timing-summary run.h5"), "\x1b"));
  if (folder.run("script -qec true /dev/null").status != 0) {
    MESSAGE("skipped: no pseudo-terminal");
    return;
  }
  const auto on_terminal = [&](const std::string& variables) {
    return folder.output(variables + " script -qec 'timing-summary run.h5' /dev/null");
  };
  CHECK(contains(on_terminal("TERM=xterm NO_COLOR="), "\x1b[31m9.000\x1b[0m"));
  CHECK(!contains(on_terminal("TERM=xterm NO_COLOR=1"), "\x1b"));
  CHECK(!contains(on_terminal("TERM=dumb NO_COLOR="), "\x1b"));
}

TEST_CASE("every command has help with examples, and a part in the man page") {
  const Scratch scratch;
  const Outcome checked = scratch.run(R"(
    set -e
    timing-summary --help > top
    timing-summary --man-page > page
    for command in $(sed -n '/^Commands/,/^$/s/^  \([a-z]\+\) .*/\1/p' top); do
      timing-summary "$command" --help | sed -n '/^Examples:/,$p' | grep -q "timing-summary $command"
      grep -qxF ".SS \\&$command" page
      echo "$command"
    done)");
  CHECK(checked.status == 0);
  CHECK(contains(checked.out, "export\n"));
  CHECK(contains(scratch.read("top"), "--stat min|mean|max"));
  CHECK(contains(scratch.read("page"), ".B \\&\\-\\-rank N\n"));
  CHECK(scratch.run("timing-summary --version").out.starts_with("timing-summary 0."));
}

TEST_CASE("bash completes commands, options and their values") {
  const Folder folder;
  const auto completes = [&](const std::string& words) {
    return folder.output(
        "eval \"$(timing-summary --bash-completion)\"; COMP_WORDS=(timing-summary " + words +
        "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _timing_summary;"
        "printf '%s ' \"${COMPREPLY[@]}\"");
  };
  CHECK(completes("exp") == "export ");
  CHECK(completes("run.") == "run.h5 ");
  CHECK(completes("run.h5 --st") == "--style --stat ");
  CHECK(completes("run.h5 --style d") == "dbcsr drhook ");
  CHECK(completes("run.h5 --stat =") == "min mean max ");
  CHECK(completes("export --format = c") == "csv callgrind ");
}
