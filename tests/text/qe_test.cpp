#include "writers/text/qe.hpp"

#include "tests/text/rendering.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("each time of QE's first clock takes its own form") {
  const auto times = [](double cpu, double wall, bool plain = false) {
    const std::string line = text::qe_first_clock_line("PWSCF", cpu, wall, plain);
    CHECK(line.starts_with("     PWSCF        : "));
    CHECK(line.ends_with(" WALL\n\n"));
    return line.substr(20, line.size() - 27);
  };
  CHECK(times(0.004, 0.125) == "     0.00s CPU      0.12s");
  CHECK(times(0.375, 9.5) == "     0.38s CPU      9.50s");
  CHECK(times(59.994, 59.999) == "    59.99s CPU     60.00s");
  CHECK(times(60, 61.5) == "  1m 0.00s CPU   1m 1.50s");
  CHECK(times(59, 3599.999) == "    59.00s CPU  59m60.00s");
  CHECK(times(3600, 3659.9) == "     1h 0m CPU      1h 0m");
  CHECK(times(7325, 86399.9) == "     2h 2m CPU     23h59m");
  CHECK(times(23700, 90000) == "     6h35m CPU   1d 1h 0m");
  CHECK(times(86400, 90061) == "  1d 0h 0m CPU   1d 1h 1m");
  CHECK(times(1234567, 8640000) == " 14d 6h56m CPU 100d 0h 0m");
  CHECK(times(23700, 90000, true) == " 23700.00s CPU  90000.00s");
}

TEST_CASE("QE's other lines") {
  CHECK(text::qe_clock_line("abcdefghijklXX", 999999.99, 999999.99, 99999999) ==
        "     abcdefghijkl : 999999.99s CPU 999999.99s WALL (99999999 calls)\n");
  CHECK(text::qe_clock_line("big", 1000000.99, 1, 1e8) ==
        "     big          : 1000000.99s CPU      1.00s WALL (100000000 calls)\n");
  CHECK(text::qe_gpu_line(1.234, 1) ==
        "                                        1.23s GPU  (       1 calls)\n");
  CHECK(text::qe_first_gpu_line("PWSCF", 1.75) == "     PWSCF        :      1.75s GPU \n\n");
}

TEST_CASE("the qe style groups clocks by their callers, and ends with the total") {
  auto ranks = mixed_ranks();
  cell(ranks[0], "solve", Metric::gpu) = nanoseconds(0.5);
  cell(ranks[0], "solve", Metric::gpu_calls) = 2;
  cell(ranks[1], "halo", Metric::cpu_estimated) = nanoseconds(5);
  CHECK(render(ranks, {.style = Style::qe}) == R"(
     Clocks: maximum over 2 ranks
     CPU time is estimated for: halo

     Called by Total_Simulation:
     solve        :      4.50s CPU      4.50s WALL (       2 calls)
                                        0.50s GPU  (       2 calls)
     rec          :      1.88s CPU      1.88s WALL (       3 calls)
     a_name_that_ :      0.06s CPU      0.06s WALL (       1 calls)
     only_rank1   :      3.00s CPU      3.00s WALL (       1 calls)

     Called by solve, rec:
     halo         :      5.00s CPU      5.00s WALL (       2 calls)

     Total_Simula :     10.44s CPU     10.44s WALL

)");
}

TEST_CASE("the qe style says which statistic it shows") {
  const auto shows = [](Options options) {
    options.style = Style::qe;
    const std::string out = render(one_slow_rank(), options);
    return row_with(out, "Clocks") + " | " + row_with(out, "work");
  };
  CHECK(shows({}) == "Clocks: maximum over 4 ranks | work : 9.00s CPU 9.00s WALL ( 1 calls)");
  CHECK(shows({.stat = Stat::mean}) ==
        "Clocks: mean over 4 ranks | work : 3.00s CPU 3.00s WALL ( 1 calls)");
  CHECK(shows({.stat = Stat::min}) ==
        "Clocks: minimum over 4 ranks | work : 1.00s CPU 1.00s WALL ( 1 calls)");
  CHECK(shows({.rank = 2}) == "Clocks: rank 2 of 4 | work : 9.00s CPU 9.00s WALL ( 1 calls)");
}

TEST_CASE("plain seconds and CPU time per thread are choices") {
  RankProfile rank = make_rank(0, 1, {{"main", 7200}});
  rank.metadata["omp_threads"] = "4";
  CHECK(row_with(render_one(rank, {.style = Style::qe}), "main") == "main : 2h 0m CPU 2h 0m WALL");
  const Options both{.style = Style::qe, .plain_seconds = true, .cpu_per_thread = true};
  CHECK(row_with(render_one(rank, both), "main") == "main : 1800.00s CPU 7200.00s WALL");
}

TEST_CASE("a region that is only a part of the run is not given as its total") {
  const std::string out =
      render_one(make_rank(0, 1, {{"init", 5}, {"init/io", 1}, {"solve", 4}, {"io", 1}}),
                 {.style = Style::qe});
  CHECK(row_with(out, "init ") == "init : 5.00s CPU 5.00s WALL ( 1 calls)");
  CHECK(names_under(out, "General routines") == "io");
  CHECK(out.ends_with("     (elapsed)    :          - CPU     10.00s WALL\n\n"));

  const std::vector uneven{make_rank(0, 2, {{"rare", 99}}), make_rank(1, 2, {{"other", 1}})};
  CHECK(render(uneven, {.style = Style::qe, .stat = Stat::min})
            .ends_with("(elapsed)    :          - CPU      1.00s WALL\n\n"));
}
