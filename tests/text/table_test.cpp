#include "tests/text/rendering.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("the default table names the slow rank, and its times add up to the run's") {
  const std::string out = render(one_slow_rank());
  CHECK(out.substr(0, out.find("\nFindings")) == R"(demo: 4 ranks on 2 hosts, 9.00 s
Started 2027-01-31T09:30:00Z

Timer  Calls    Min   Mean    Max  At rank   Self  Share    CPU
main       1  9.000  9.000  9.000        0  0.000   0.0%  9.000
work       1  1.000  3.000  9.000        2  3.000  33.3%  3.000
wait       1  0.000  6.000  8.000        0  6.000  66.7%  6.000

Min, Mean, Max: seconds with callees, over the ranks that ran the timer. Self: without callees.
Share: Self as a part of all time. Calls: max. Self, CPU: mean.
)");
  CHECK(contains(out, "\nFindings\n- "));
}

TEST_CASE("one statistic, or one rank") {
  CHECK(row_with(render(one_slow_rank(), {.stat = Stat::max}), "work") ==
        "work 1 1.000 3.000 9.000 2 9.000 33.3% 9.000");
  const std::string out = render(one_slow_rank(), {.rank = 3});
  CHECK(out.starts_with("demo: rank 3 of 4 on node1, 9.00 s\n"));
  CHECK(row_with(out, "Timer") == "Timer Calls Total Self Share CPU");
  CHECK(row_with(out, "wait") == "wait 1 8.000 8.000 88.9% 8.000");
  CHECK_THROWS_WITH_AS(render(one_slow_rank(), {.rank = 4}),
                       "no rows for rank 4: the input has ranks 0-3", Error);
  CHECK_THROWS_WITH_AS(text::render(MemoryResult(statistics_only()), {.rank = 0}),
                       "no rows for rank 0: the input has only statistics over ranks", Error);
}

TEST_CASE("a timer that some ranks lack has both means") {
  const std::string out = render({make_rank(0, 4, {{"aa", 2}}), make_rank(1, 4, {{"aa", 2}}),
                                  make_rank(2, 4, {{"bb", 4}}), make_rank(3, 4, {})});
  CHECK(row_with(out, "Timer") == "Timer Calls Min Mean Max At rank Ranks Mean all Self Share CPU");
  CHECK(row_with(out, "aa") == "aa 1 2.000 2.000 2.000 0 2/4 1.000 2.000 50.0% 2.000");
}

TEST_CASE("order, top, threshold and filter") {
  const auto names = [](const Options& options) {
    return names_under(render(mixed_ranks(), options), "Timer");
  };
  CHECK(names({.top = 3}) == "Total_Simulation halo solve");
  CHECK(names({.stat = Stat::min, .top = 3}) == "Total_Simulation solve only_rank1");
  CHECK(names({.sort = Sort::self, .top = 3}) == "halo solve only_rank1");
  CHECK(names({.sort = Sort::calls, .top = 2}) == "rec solve");
  CHECK(names({.sort = Sort::name, .top = 4}) == "Total_Simulation halo only_rank1 solve");
  CHECK(names({.sort = Sort::first, .threshold = 0.4}) == "Total_Simulation solve halo");
  CHECK(names({.filter = "al"}) == "Total_Simulation halo");
  CHECK(names({.filter = "[hs]*"}) == "halo solve");
  CHECK(contains(render(mixed_ranks(), {.top = 3}), "Showing 3 of 6 timers.\n"));
}

TEST_CASE("optional measurements show only when measured") {
  auto ranks = one_slow_rank();
  const std::string plain = render(ranks);
  for (RankProfile& rank : ranks) {
    const std::int64_t scale = rank.info().rank + 1;
    rank.info()[Fact::peak_memory] = scale << 30;
    rank.info()[Fact::gpu_memory] = (5 - scale) << 20;
    rank.info()[Fact::energy] = scale * 1'000'000'000;
    rank.info()[Fact::threads] = cell(rank, "work", Metric::threads) = 8;
    cell(rank, "work", Metric::thread_sum) = 7 * cell(rank, "work", Metric::total);
    cell(rank, "work", Metric::gpu) = nanoseconds(0.1) * scale;
    cell(rank, "work", Metric::gpu_calls) = 1;
    cell(rank, "work", Metric::energy) = scale * 2'000'000;
    cell(rank, "work", Metric::energy_self) = scale * 1'000'000;
    cell(rank, "work", Metric::memory_growth) = scale << 20;
    cell(rank, "work", Metric::cpu_estimated) = nanoseconds(1);
    cell(rank, "wait", Metric::mpi) = cell(rank, "wait", Metric::total);
    cell(rank, "wait", Metric::size) = 1024 * scale;
    rank.timers[2].mpi_call = true;
    rank.path_values.edit(2, Metric::mpi) = cell(rank, "wait", Metric::total);
    rank.path_values.edit(2, Metric::size) = 1024 * scale;
  }
  const std::string out = render(ranks);
  const auto section = [&](std::string_view title, std::string_view name) {
    CHECK(!contains(plain, title));
    return row_with(out.substr(std::min(out.find(title), out.size())), name);
  };
  CHECK(section("Energy to", "Energy") == "Energy to solution 10.0 kJ");
  CHECK(section("Peak memory", "Peak") == "Peak memory 4.00 GiB on rank 3 (node1); mean 2.50 GiB");
  CHECK(section("Peak GPU", "Peak") == "Peak GPU memory 4.00 MiB on rank 0 (node0); mean 2.50 MiB");
  CHECK(section("MPI", "work") == "work 1 1.000 3.000 9.000 2 3.000 33.3% - ~3.000");
  CHECK(section("MPI", "wait") == "wait 1 0.000 6.000 8.000 0 6.000 66.7% 6.000 6.000");
  CHECK(section("Max over threads  Sum over threads", "work") == "work 8 3.000 21.000");
  CHECK(section("GPU time", "work") == "work 1 0.250 0.400 3 3.000");
  CHECK(section("Bytes of MPI calls", "wait") == "wait 10.0 KiB 4.00 KiB 3 2.50 KiB");
  CHECK(section("\nEnergy  ", "work") == "work 20.0 J 10.0 J 8.00 J 3");
  CHECK(section("Growth of peak memory", "work") == "work 2.50 MiB 4.00 MiB 3");
  CHECK(widest_line(out) <= 100);
  CHECK(row_with(render(ranks, {.style = Style::tree}), "wait") ==
        "wait 1 0.000 6.000 8.000 0 6.000 66.7% 6.000 10.0 KiB");
}

TEST_CASE("long names and large numbers fit 100 columns") {
  const std::string name(120, 'n');
  std::vector ranks{make_rank(0, 3, {{name, 12345678.9, 123456789012}}),
                    make_rank(1, 3, {{name, 12345678.9}}), make_rank(2, 3, {{"other", 1}})};
  cell(ranks[0], name, Metric::mpi) = nanoseconds(12345678.9);
  CHECK(widest_line(render(ranks)) <= 100);
  CHECK(contains(render(ranks, {.wide = true}), name + "  123,456,789,012  "));
}

TEST_CASE("rows that are open or named by a problem are flagged") {
  RankProfile rank = make_rank(0, 1, {{"main", 4}, {"main/flux", 2}, {"main/energy", 1}});
  rank.open = {{0, 0, 0, 1}};
  rank.problems = {{problem::unmatched_stop, "flx", "flux", 1000},
                   {problem::source_missing, "energy"}};
  for (const Style style : all_styles) {
    const std::string out = render_one(rank, {.style = style});
    CAPTURE(out);
    if (style == Style::table || style == Style::tree) {
      CHECK(row_with(out, "main").starts_with("main + 1 "));
      CHECK(row_with(out, "flux").starts_with("flux ! 1 "));
      CHECK(row_with(out, "energy").starts_with("energy 1 "));
      CHECK(contains(out, "\n! Affected by a problem (unmatched stop).\n+ Still open"));
    } else {
      CHECK(contains(out, "Still open, and counted up to the end: main\n"));
      CHECK(contains(out, "Affected by a problem (unmatched stop): flux\n"));
    }
    CHECK(!contains(render_one(rank, {.style = style, .notes = false}), "Still open"));
  }
}

TEST_CASE("the tree shows each level of a recursion once") {
  const RankProfile rank = make_rank(0, 1, {{"A", 3}, {"A/B", 2}, {"A/B/A", 1}});
  CHECK(contains(render_one(rank, {.style = Style::tree}), R"(
Region  Calls  Total   Self   Share
A           1  3.000  1.000  100.0%
  B         1  2.000  1.000   66.7%
    A       1  1.000  1.000   33.3%
)"));
  CHECK(row_with(render_one(rank), "A ") == "A 2 3.000 2.000 66.7% 3.000");
}

TEST_CASE("a pruned tree keeps the callers of what it shows") {
  const auto names = [](Options options) {
    options.style = Style::tree;
    return names_under(render(mixed_ranks(), options), "Region");
  };
  CHECK(names({.threshold = 0.1}) == "Total_Simulation solve halo only_rank1 rec rec rec");
  CHECK(names({.top = 3}) == "Total_Simulation solve halo");
  CHECK(names({.filter = "halo"}) == "Total_Simulation solve halo rec rec rec halo");
  CHECK(names({.filter = "solve"}) == "Total_Simulation solve halo");
  CHECK(names({.sort = Sort::first, .threshold = 0.1, .depth = 2}) ==
        "Total_Simulation solve rec only_rank1");
}
