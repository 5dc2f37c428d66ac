#include <doctest/doctest.h>

#include "tests/logs/samples.hpp"
#include "tests/support/scratch.hpp"

namespace timing::test {

using Names = std::vector<std::string>;

TEST_CASE("a QE output gives rank 0's clocks and what its header states") {
  const auto result = read_log(qe_log);
  const Profile& profile = result->profile();
  CHECK(names(*result) == Names{"PWSCF", "init_run", "electrons", "h_psi:calbec", "init (read)"});
  CHECK(value(*result, "electrons", Metric::total) ==
        Summary{1, 0, 0, 80.25e9, 80.25e9, 80.25e9, 0});
  CHECK(value(*result, "electrons", Metric::cpu).max == 70e9);
  CHECK(value(*result, "init (read)", Metric::calls).max == 12345678);
  CHECK(value(*result, "h_psi:calbec", Metric::gpu).max == 0.62e9);
  CHECK(value(*result, "h_psi:calbec", Metric::gpu_calls).max == 1500);
  CHECK(value(*result, "PWSCF", Metric::cpu).max == 71.5e9);
  CHECK(profile.summarize(Fact::elapsed).max == 82e9);
  CHECK(profile.ranks == 4);
  CHECK(profile.complete());
  CHECK(profile.metadata == Metadata{{"imported_from", "qe"},
                                     {"omp_threads", "3"},
                                     {"program", "PWSCF"},
                                     {"program_version", "7.3"},
                                     {"start_time", "2026-03-05T09:04:17"}});
  CHECK(notes(*result) == "1: QE prints the clocks of only the first of its 4 ranks\n");

  CHECK_FALSE(value(*result, "PWSCF", Metric::calls).known());
  CHECK_FALSE(value(*result, "electrons", Metric::self).known());
  CHECK_FALSE(value(*result, "electrons", Metric::gpu).known());
  CHECK(profile.edges.empty());
  CHECK_FALSE(result->rank(1));
}

TEST_CASE("every form of QE's header gives the ranks") {
  const auto ranks = [](const std::string& line) {
    const auto result =
        read_log("     Program CP v.6.1 starts on 5Mar2026 at 9: 4:17\n" + line + qe_table);
    return result->profile().metadata.contains("ranks_unknown") ? 0 : result->profile().ranks;
  };
  CHECK(ranks("     Parallel version (MPI), running on    96 processors") == 96);
  CHECK(ranks("     Number of processors in use:       8") == 8);
  CHECK(ranks("     Serial version") == 1);
  CHECK(ranks("     Serial multi-threaded version, running on    4 processor cores") == 1);
  CHECK(ranks("     Parallel version (MPI), running on ***** processors") == 0);
  CHECK(ranks("") == 0);
}

TEST_CASE("every form of the program's clock") {
  const auto wall = [](const std::string& times) {
    const auto result = read_log("     PHONON       : " + times + "\n");
    return result->profile().rank_info.front()[Fact::elapsed];
  };
  constexpr std::int64_t second = 1'000'000'000;
  CHECK(wall("     0.38s CPU      9.00s WALL") == 9 * second);
  CHECK(wall("    59.00s CPU   1m 2.00s WALL") == 62 * second);
  CHECK(wall("     2h 2m CPU     23h59m WALL") == 86340 * second);
  CHECK(wall("    3h24m CPU        3h 7m WALL") == 11220 * second);
  CHECK(wall("  1d 0h 0m CPU   1d 1h 1m WALL") == 90060 * second);
  CHECK(wall(" 90000.00s CPU  90060.00s WALL") == 90060 * second);
  CHECK(wall(" 1m10.17s CPU time,     1m13.00s wall time") == 73 * second);
  CHECK(wall("    59.00s CPU  59m60.00s WALL") == 3600 * second - 1);
  CHECK(wall(" 14d 6h56m CPU  **d 0h 0m WALL") == unknown);
}

TEST_CASE("QE's asterisks are unknown values") {
  const auto result =
      read_log("     big          : 999999.99s CPU *********s WALL (******** calls)\n");
  CHECK(value(*result, "big", Metric::cpu).max == 999999.99e9);
  CHECK_FALSE(value(*result, "big", Metric::total).known());
  CHECK_FALSE(value(*result, "big", Metric::calls).known());
}

TEST_CASE("QE 4 has CPU times only") {
  const auto result = read_log(R"(     Program PWSCF     v.4.0 starts ...
     Today is 28Apr2008 at 16:20:15
     PWSCF        :     9.00s CPU time
     init_run     :     1.50s CPU
     c_bands      :     6.25s CPU (     100 calls,   0.062 s avg)
)");
  CHECK(names(*result) == Names{"PWSCF", "init_run", "c_bands"});
  CHECK(value(*result, "init_run", Metric::calls).max == 1);
  CHECK(value(*result, "c_bands", Metric::calls).max == 100);
  CHECK(value(*result, "c_bands", Metric::cpu).max == 6.25e9);
  CHECK_FALSE(result->profile().timer_values.has(Metric::total));
  CHECK(result->profile().metadata.at("start_time") == "2008-04-28T16:20:15");
}

TEST_CASE("a GPU line goes to the clock above it only") {
  const auto result = read_log(qe_table + "     PWSCF        :      1.75s GPU \n");
  CHECK(value(*result, "PWSCF", Metric::gpu).max == 1.75e9);
  const auto damaged = read_log(replaced(qe_log, "0.52s CPU", "0.5?s CPU"));
  CHECK_FALSE(damaged->profile().timer_values.has(Metric::gpu));
  CHECK(contains(notes(*damaged), "left out 1 line in the table that could not be read"));
}

TEST_CASE("clocks printed several times keep their last values") {
  const std::string early = "     warm_up      :      0.10s CPU      0.20s WALL (       1 calls)\n";
  const std::string later = replaced(replaced(qe_table, "80.25s", "90.00s"), "1m22", "1m32");
  const auto result =
      read_log(qe_banner + early + qe_table + std::string(5000, '\n') + later + "JOB DONE.\n");
  CHECK(value(*result, "electrons", Metric::total).max == 90e9);
  CHECK(value(*result, "warm_up", Metric::total).max == 0.2e9);
  CHECK(
      contains(notes(*result), "printed 2 times, whole or in part; took each clock's last value"));
  CHECK(contains(notes(*result), "the last table lacks 1 clock printed earlier, such as warm_up"));
}

TEST_CASE("tables without banners are of different runs if the time falls") {
  const std::string log = qe_table + R"(
     electrons    :      7.00s CPU      8.00s WALL (       1 calls)
     PWSCF        :      7.50s CPU      9.00s WALL
)";
  CHECK(names(*read_log(log)) == Names{"PWSCF", "electrons"});
  CHECK(contains(notes(*read_log(log)), "as in 2 runs; took the last table"));
  CHECK(read_log(log, 1)->profile() == read_log(qe_table)->profile());
}

TEST_CASE("a QE job that was cut off") {
  CHECK_THROWS_WITH(
      read_log(qe_banner),
      "1: the PWSCF run was cut off before its timing table, is still running, or prints none");
  for (const char* end :
       {"     electrons    :     70.00s CPU", "80.25s WA", "80.25s WALL", "(       2"}) {
    CAPTURE(end);
    const auto result = read_log(qe_log.substr(0, qe_log.find(end)) + end);
    CHECK(names(*result) == Names{"init_run"});
    CHECK_FALSE(result->profile().complete());
    CHECK(contains(notes(*result), "the job was cut off"));
  }
  const std::string phonon = replaced(qe_banner + qe_table, "PWSCF", "PHONON");
  CHECK_FALSE(read_log(phonon)->profile().complete());
  CHECK(read_log(replaced(phonon, "init_run ", "phq_setup"))->profile().complete());
  CHECK(read_log(phonon + "   JOB DONE.\n")->profile().complete());
}

}  // namespace timing::test
