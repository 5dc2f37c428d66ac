// Logs on the command line.
#include <doctest/doctest.h>

#include <sstream>

#include "tests/logs/samples.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

void check_refusal(const Outcome& outcome, std::string_view cause) {
  CHECK(outcome.status == 2);
  CHECK(count(outcome.err, "\n") == 1);
  CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
}

}  // namespace

TEST_CASE("import keeps all that a log gives, from a file or a pipe") {
  const Scratch scratch;
  for (const std::string& log :
       {qe_log, cp2k_log, dbcsr_table, drhook_header(2, 2) + drhook_rows, drhook_merged}) {
    CAPTURE(log);
    scratch.write("log", log);
    const auto expected = read_log(log);
    for (const char* command : {"timing-summary import log -o out.h5",
                                "cat log | timing-summary import /dev/stdin -o out.h5"}) {
      REQUIRE(scratch.run(command).status == 0);
      CHECK(hdf5::open(scratch / "out.h5")->profile() == expected->profile());
    }
  }
}

TEST_CASE("an imported table keeps its rows in its own style") {
  const Scratch scratch;
  const auto reprint = [&](const std::string& log, const std::string& options) {
    scratch.write("log", log);
    return scratch.run("timing-summary import log -o a.h5 && timing-summary a.h5 " + options).out;
  };
  CHECK(reprint(cp2k_log, "--style dbcsr") == dbcsr_table);
  CHECK(reprint(dbcsr_table, "--style dbcsr") == dbcsr_table);
  CHECK(
      contains(reprint(drhook_header(1, 1) + drhook_rows, "--style drhook --rank 0"), drhook_rows));

  const std::string clocks = reprint(qe_log, "--style qe");
  std::istringstream lines(qe_table);
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, "PU")) CHECK_MESSAGE(contains(clocks, line + '\n'), line);
  }
}

TEST_CASE("status says of a log only what it states") {
  const Scratch scratch;
  const auto status = [&](const std::string& log) {
    scratch.write("log", log);
    return scratch.run("timing-summary status log").out;
  };
  CHECK(status(cp2k_log) == "CP2K on 4 ranks finished.\n");
  CHECK(status(dbcsr_table) == "CP2K finished.\n");
  CHECK(status(drhook_header(1, 2) + drhook_rows) ==
        "./model on 2 ranks: PARTIAL result: 1 rank missing (1).\n");
}

TEST_CASE("logs without total times get no verdict on their scaling") {
  const Scratch scratch;
  scratch.write("n4", drhook_merged);
  scratch.write("n64", replaced(drhook_merged, "tasks : 4", "tasks : 64"));
  const Outcome scaling = scratch.run("timing-summary scaling n4 n64");
  CHECK(scaling.status == 2);
  CHECK(scaling.err.ends_with("n4 has no total wall times, so it has no speed-up\n"));
  CHECK(contains(scratch.run("timing-summary html n4 n64 -o -").out, "\"diff\":{"));
}

TEST_CASE("import destroys no log") {
  const Scratch scratch;
  scratch.write("a.out", qe_log);
  scratch.write("b.out", cp2k_log);
  REQUIRE(scratch.run("ln -s a.out link").status == 0);
  check_refusal(scratch.run("timing-summary import a.out -o ./a.out"), "it is the input");
  check_refusal(scratch.run("timing-summary import a.out -o link"), "it is the input");
  check_refusal(scratch.run("timing-summary import /dev/stdin -o a.out < a.out"),
                "it is the input");
  check_refusal(scratch.run("timing-summary import -o *.out"),
                "it exists and is not a result file");
  CHECK(scratch.read("a.out") == qe_log);
  CHECK(scratch.list() == std::vector<std::string>{"a.out", "b.out", "link"});
}

TEST_CASE("a file that cannot be read gets one line with the cause") {
  const Scratch scratch;
  scratch.write("empty", "");
  scratch.write("notes", "Program notes: the CPU is slow\n");
  scratch.write("out.gz", "\x1f\x8b\x08");
  scratch.write("cp2k.out", cp2k_log);
  REQUIRE(scratch.run("mkdir folder && timing-summary import cp2k.out -o a.h5").status == 0);
  const auto import = [&](const std::string& input) {
    return scratch.run("timing-summary import " + input + " -o out.h5");
  };
  check_refusal(import("missing"), "cannot read missing: No such file or directory");
  check_refusal(import("folder"), "cannot read folder: Is a directory");
  check_refusal(import("empty"), "empty is empty");
  check_refusal(import("notes"), "notes is not a libtiming result, and holds no timing table");
  check_refusal(import("out.gz"), "out.gz is compressed: give it as <(zcat out.gz)");
  check_refusal(import("cp2k.out a.h5"), "a.h5 is a whole run");
  check_refusal(scratch.run("cat a.h5 | timing-summary /dev/stdin"), "cannot be read from a pipe");
  CHECK_FALSE(std::filesystem::exists(scratch / "out.h5"));
}

}  // namespace timing::test
