#include <doctest/doctest.h>

#include "tests/logs/samples.hpp"
#include "tests/support/scratch.hpp"

namespace timing::test {
namespace {

std::string profile_of(int process, int processes = 2) {
  return drhook_header(process, processes) + drhook_rows;
}

}  // namespace

TEST_CASE("a Dr.Hook profile gives a rank with its threads, files and sizes") {
  const auto result = read_log(profile_of(1, 1));
  const RankProfile rank = result->rank(0).value_or(RankProfile{});
  CHECK(names(*result) == std::vector<std::string>{"STEP", "MOD:LEAF", "MAIN"});
  CHECK(rank.timers[0].file == "step.F90");
  const auto step = [&](Metric metric) { return rank.timer_values.at(0, metric); };
  CHECK(step(Metric::calls) == 5);
  CHECK(step(Metric::self) == 600'000'000);
  CHECK(step(Metric::total) == 900'000'000);
  CHECK(step(Metric::threads) == 2);
  CHECK(step(Metric::thread_sum) == 1'150'000'000);
  CHECK(step(Metric::size) == 6000);
  CHECK(step(Metric::size_min) == 1000);
  CHECK(step(Metric::size_max) == 3000);
  CHECK(rank.timer_values.at(1, Metric::size) == unknown);
  REQUIRE(rank.threads.size() == 2);
  CHECK(rank.threads[1].thread == 1);
  CHECK(rank.threads[1].timers == std::vector<Index>{0});
  CHECK(rank.threads[1].values.at(0, Metric::total) == 250'000'000);
  CHECK(rank.info()[Fact::elapsed] == unknown);
  CHECK(rank.info()[Fact::overhead] == 200'000'000);
  CHECK(rank.info()[Fact::peak_memory] == 54 << 20);
  CHECK(rank.paths.empty());
  CHECK(rank.metadata == Metadata{{"imported_from", "drhook"},
                                  {"omp_threads", "2"},
                                  {"program", "./model"},
                                  {"start_time", "2026-03-05T09:04:17"}});
  CHECK(notes(*result).empty());
}

TEST_CASE("a set of Dr.Hook profiles merges in any order, and from one file") {
  const std::string second = replaced(replaced(profile_of(2), "0.600", "1.200"), "MAIN", "OTHER");
  const auto result =
      read_logs({second, "Memory-profiling information for program='./model'\n", profile_of(1)});
  CHECK(value(*result, "STEP", Metric::self) == Summary{2, 0, 1, 0.6e9, 1.2e9, 1.8e9, 0.3e9});
  CHECK(value(*result, "OTHER", Metric::total) == Summary{1, 1, 1, 1e9, 1e9, 1e9, 0});
  CHECK(notes(*result).empty());
  CHECK(read_log(profile_of(1) + second)->profile() == result->profile());
}

TEST_CASE("part of a set of Dr.Hook profiles says so") {
  const auto result = read_log(profile_of(3, 8));
  CHECK(result->profile().ranks == 8);
  CHECK(value(*result, "MAIN", Metric::total).max_rank == 2);
  CHECK(notes(*result) == "1: read the profiles of only 1 of the run's 8 processes\n");
  const std::string whole = profile_of(1, 1);
  CHECK(
      contains(notes(*read_log(whole.substr(0, whole.find("MAIN")))), "lists 2 of its 3 routines"));
  CHECK(read_log(profile_of(0, 0))->profile() == read_log(whole)->profile());
}

TEST_CASE("Dr.Hook profiles of different runs are refused") {
  const auto with_first = [](const std::string& other) {
    return read_logs({profile_of(1), other});
  };
  CHECK_THROWS_WITH(with_first(profile_of(1)),
                    "1 and 2 are both the profile of process 1: give the files of one run");
  CHECK_THROWS_WITH(with_first(profile_of(3, 4)),
                    "1 and 2 are not of one run: they count 2 and 4 processes");
  CHECK_THROWS_WITH(with_first(replaced(profile_of(2), "20260305", "20260304")),
                    "1 and 2 are not of one run: one ended before the other started");
  CHECK_THROWS_WITH(with_first(replaced(profile_of(2), "Wall-time", "Total CPU-time")),
                    "1 and 2 are not of one run: one has wall times and the other CPU times");
  CHECK_THROWS_WITH(with_first(qe_log), "2 is a whole run, so it cannot be read with other files");
}

TEST_CASE("Dr.Hook's time a call refines its time in all") {
  const auto result = read_log(drhook_header(1, 1) + R"(
    1    60.00        0.069        0.069        0.069              3       22.94       23.17    FEW@1
    2    40.00        0.115        0.046        0.046         100000        0.00        0.00    MANY@1
)");
  CHECK(value(*result, "FEW", Metric::self).max == 68'820'000);
  CHECK(value(*result, "FEW", Metric::total).max == 69'499'999);
  CHECK(value(*result, "MANY", Metric::self).max == 46'000'000);
}

TEST_CASE("Dr.Hook's call paths give edges and a tree") {
  const std::string log =
      replaced(drhook_header(1, 1), "<thread-id>", "<thread-id> [Cluster:(id,size)]") + R"(
    1    50.00        4.000        4.000        7.000              1     4000.00     7000.00   *REC@1 [1,2]
                                                                                              MAIN
    2    37.50        4.000        3.000        3.000              2     1500.00     1500.00    REC@1 [1,2]
                                                                                              REC
                                                                                            MAIN
                                                                             (10; 3; 5; 4; 6)
    3    12.50        5.000        1.000        8.000              1     1000.00     8000.00    MAIN@1 [0,1]
)";
  const auto result = read_log(log);
  const Profile& profile = result->profile();
  CHECK(value(*result, "REC", Metric::calls).max == 3);
  CHECK(value(*result, "REC", Metric::self).max == 7e9);
  CHECK(value(*result, "REC", Metric::total).max == 7e9);
  CHECK(value(*result, "REC", Metric::size).max == 10);
  CHECK(profile.edges == std::vector<Edge>{{0, 0}, {1, 0}});
  CHECK(profile.edge_values.at(0, Metric::total).max == 3e9);
  CHECK(profile.paths == std::vector<Path>{{no_index, 1}, {0, 0}, {1, 0}});
  CHECK(profile.path_values.at(2, Metric::self).max == 3e9);

  const auto without_main = read_log(log.substr(0, log.find("    3    12.50")));
  CHECK(without_main->profile().edges == profile.edges);
  CHECK(without_main->profile().paths.empty());
}

TEST_CASE("Dr.Hook's CPU times are not taken for wall times") {
  const auto result = read_log(replaced(profile_of(1, 1), "Wall-time", "Total CPU-time"));
  CHECK(value(*result, "MAIN", Metric::cpu).max == 1e9);
  CHECK_FALSE(value(*result, "MAIN", Metric::total).known());
  CHECK_FALSE(value(*result, "MAIN", Metric::self).known());
}

TEST_CASE("a merged Dr.Hook table gives self times") {
  const auto result = read_log(drhook_merged);
  CHECK(result->profile().ranks == 4);
  CHECK(result->profile().metadata.at("program") == "./model");
  CHECK(result->profile().problems.empty());
  CHECK(value(*result, "MOD:STEP", Metric::self) == Summary{.min = 0.5e9, .max = 1e9, .sum = 3e9});
  CHECK(value(*result, "OUTPUT", Metric::calls) == Summary{.sum = 1});
}

TEST_CASE("Dr.Hook's other outputs are explained") {
  const std::string header = drhook_header(1, 1);
  CHECK_THROWS_WITH(
      read_log(header.substr(0, header.find("    #"))),
      "1 has a Dr.Hook header but no table: it is cut off, or the table is in drhook.prof.N");
  CHECK_THROWS_WITH(read_log("Memory-profiling information for program='./model', proc#1:\n"),
                    "1 is Dr.Hook's memory profile, which has no times");
}

}  // namespace timing::test
