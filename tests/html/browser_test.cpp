// Opens pages in headless Chromium, where checks.js works them as a reader would.
#include <doctest/doctest.h>
#include <unistd.h>

#include "tests/analysis/runs.hpp"

namespace timing::test {
namespace {

/// Makes the page of `runs`, and runs the function `check` of checks.js in it.
void check_page(const Scratch& scratch, const std::string& runs, const std::string& check) {
  REQUIRE(scratch.run("timing-summary html " + runs + " -o page.html").status == 0);
  std::string page = scratch.read("page.html");
  page.insert(page.find("</head>"),
              "<script>" + read_file(TIMING_SOURCE_DIR "/tests/html/checks.js") + "</script>");
  page.insert(page.rfind("</body>"), "<script>report(" + check + ");</script>");
  scratch.write("page.html", page);
  const Outcome outcome = scratch.run(
      std::string("'" TIMING_CHROMIUM "' --headless --disable-gpu --disable-quic --no-first-run "
                  "--disable-background-networking --disable-component-update --disable-sync "
                  "--window-size=1300,900 --user-data-dir=browser --dump-dom ") +
      (geteuid() == 0 ? "--no-sandbox " : "") + "\"file://$PWD/page.html\"");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  const std::size_t body = outcome.out.rfind("<body>");
  CHECK(outcome.out.substr(body, outcome.out.rfind("</body>") - body) == "<body>all checks passed");
}

TEST_SUITE("browser" * doctest::skip()) {
  TEST_CASE("one run") {
    const Scratch scratch;
    save(scratch, "run.h5", job(4, [](int rank) {
           RankProfile own = with_mpi(one_slow_rank(rank, "main/MPI_Barrier"));
           add_steps(own, "", 9, [](int step) { return step == 0 ? 5 : 0.5; });
           return own;
         }));
    check_page(scratch, "run.h5", "oneRun");
  }

  TEST_CASE("names stay text") {
    const Scratch scratch;
    const std::string name = "<!--<script><img src=x onerror=\"injected=1\">{data}&amp;\xff\n";
    save(scratch, "run.h5", job(2, [&](int rank) {
           RankProfile own = make_rank(rank, 2, {{name, 1.0 + rank}});
           own.metadata[key::program] = "</script><img src=x onerror=\"injected=1\">";
           own.info().host = "<img src=x>";
           return own;
         }));
    check_page(scratch, "run.h5 run.h5", "hostileNames");
  }

  TEST_CASE("many timers and ranks") {
    const Scratch scratch;
    save(scratch, "run.h5", job(1500, [](int rank) {
           RankProfile own;
           ShapeBuilder builder(own);
           for (int timer = 0; timer < 60; ++timer) builder.timer("t" + std::to_string(timer));
           own.fit_tables();
           for (Index timer = 0; timer < 60; ++timer) {
             const double time = rank == 1234 && timer == 5 ? 12 : timer + 1;
             own.timer_values.edit(timer, Metric::total) = nanoseconds(time);
             own.timer_values.edit(timer, Metric::self) = nanoseconds(time);
           }
           own.info().host = "n" + std::to_string(rank / 100);
           own.place(rank, 1500);
           return own;
         }));
    check_page(scratch, "run.h5", "manyRanks");
  }

  TEST_CASE("several runs") {
    const Scratch scratch;
    save(scratch, "n1.h5", even_job(1, {{"solve", 8}, {"io", 2}, {"gone", 0}}));
    save(scratch, "n4.h5", even_job(4, {{"solve", 2}, {"io", 2}, {"halo", 1}}));
    check_page(scratch, "n4.h5 n1.h5", "scalingRuns");
    check_page(scratch, "n1.h5 n4.h5 --compare diff", "changedRuns");
  }

  TEST_CASE("a log, and a run with no timers") {
    const Scratch scratch;
    scratch.write("pw.out",
                  "     fft          :      1.00s CPU      2.00s WALL (       8 calls)\n"
                  "     PWSCF        :      9.00s CPU     10.00s WALL\n");
    check_page(scratch, "pw.out", "importedLog");
    save(scratch, "empty.h5", even_job(2, {}));
    check_page(scratch, "empty.h5", "noTimers");
  }
}

}  // namespace
}  // namespace timing::test
