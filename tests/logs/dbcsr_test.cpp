#include <doctest/doctest.h>

#include "tests/logs/samples.hpp"
#include "tests/support/scratch.hpp"

namespace timing::test {

TEST_CASE("a CP2K output gives means and maxima, and no more") {
  const auto result = read_log(cp2k_log);
  const Profile& profile = result->profile();
  CHECK(names(*result) == std::vector<std::string>{"CP2K", "scf_loop", "mp_sum", "mp_bcast"});
  CHECK(value(*result, "scf_loop", Metric::self) ==
        Summary{.max_rank = 3, .max = 6.5e9, .sum = 16e9});
  CHECK(value(*result, "scf_loop", Metric::total) == Summary{.max = 9.875e9, .sum = 39e9});
  CHECK(value(*result, "scf_loop", Metric::calls) == Summary{.max = 12});
  CHECK(value(*result, "scf_loop", Metric::depth_sum) == Summary{.max = 2.3 * 12});
  CHECK(profile.ranks == 4);
  CHECK(profile.metadata == Metadata{{"imported_from", "dbcsr"},
                                     {"omp_threads", "2"},
                                     {"program", "CP2K"},
                                     {"program_version", "2024.2"},
                                     {"start_time", "2026-03-05T09:04:17"}});
  CHECK(notes(*result).empty());
  CHECK_FALSE(result->rank(0));
}

TEST_CASE("a table of one rank is that rank's own") {
  const auto result = read_log(replaced(cp2k_banner, "  4\n", "  1\n") + dbcsr_heading +
                               " main 3 1.3 2.000 2.000 5.000 5.000 0\n" + dbcsr_rule);
  CHECK(value(*result, "main", Metric::total) == Summary{1, 0, 0, 5e9, 5e9, 5e9, 0});
  CHECK(result->rank(0).value_or(RankProfile{}).timer_values.at(0, Metric::depth_sum) == 4);
}

TEST_CASE("a table alone does not state its ranks") {
  const auto alone = read_log(dbcsr_table);
  CHECK(alone->profile().metadata.contains("ranks_unknown"));
  CHECK(value(*alone, "CP2K", Metric::total).mean_all(alone->profile().ranks) == 10e9);
  CHECK(notes(*alone) == "1: the log does not say how many ranks ran\n");
  CHECK(read_log(" DBCSR| MPI: Number of processes      6\n" + dbcsr_table)->profile().ranks == 6);
}

TEST_CASE("large, overflowed, negative and repeated rows of DBCSR") {
  const auto result = read_log(cp2k_banner + replaced(dbcsr_heading, " MAXRANK", "") + R"(
 long                                 1  1.0  123456.  123457. 1234567. ********
 busy                           ******* ****      10.      20.      10.      20.
 main                                 1  1.0      -2.      -2.       0.       0.
 a_name_that_is_cut_at_30_bytes       1  2.0       2.       2.       2.       2.
 a_name_that_is_cut_at_30_bytes       1  2.0       1.       1.       1.       1.
)" + dbcsr_rule);
  CHECK(value(*result, "long", Metric::total) == Summary{.sum = 4 * 1234567e9});
  CHECK(value(*result, "busy", Metric::self) == Summary{.max = 20e9, .sum = 40e9});
  CHECK_FALSE(value(*result, "busy", Metric::calls).known());
  CHECK_FALSE(value(*result, "busy", Metric::depth_sum).known());
  CHECK_FALSE(value(*result, "main", Metric::self).known());
  CHECK_FALSE(value(*result, "main", Metric::total).known());
  CHECK(value(*result, "a_name_that_is_cut_at_30_bytes", Metric::self).max == 2e9);
  CHECK(value(*result, "a_name_that_is_cut_at_30_bytes#2", Metric::self).max == 1e9);
  CHECK(contains(notes(*result), "1 region still open, such as main"));
}

TEST_CASE("an energy table adds to the timing table after it") {
  const std::string energy = replaced(replaced(dbcsr_table, " TIME", " ENER"), "9.875", "2.500");
  const auto result = read_log(cp2k_banner + energy + dbcsr_table);
  CHECK(value(*result, "scf_loop", Metric::energy).max == 2.5e9);
  CHECK(value(*result, "scf_loop", Metric::energy_self).sum == 16e9);
  CHECK(value(*result, "scf_loop", Metric::total).max == 9.875e9);
  CHECK(notes(*result).empty());
}

TEST_CASE("the last of several DBCSR tables is taken") {
  const std::string later = replaced(replaced(dbcsr_table, "10.125", "20.125"), "mp_sum", "mp_max");
  const auto result = read_log(cp2k_log + dbcsr_table + later);
  CHECK(result->profile() == read_log(cp2k_banner + later)->profile());
  CHECK(notes(*result) == "1: took the last of 3 tables\n");
  CHECK(read_log(later + dbcsr_table, 1)->profile() == read_log(later)->profile());
}

TEST_CASE("a CP2K job that was cut off") {
  CHECK_THROWS_WITH(read_log(cp2k_banner + dbcsr_heading),
                    doctest::Contains("cut off before its timing table"));
  const std::string log = cp2k_banner + replaced(dbcsr_heading, " MAXRANK", "") +
                          " CP2K 1 1.0 0.250 0.500 10.000 10.125\n scf 1 2.0 0.250 0.500 9.000 9.1";
  const auto result = read_log(log);
  CHECK(names(*result) == std::vector<std::string>{"CP2K"});
  CHECK(notes(*result) == "1: the table is cut off after 1 row\n");
  CHECK(result->profile().problems == std::vector<Problem>{{"cut_off"}});
}

TEST_CASE("a stray line does not end a DBCSR table") {
  const auto result = read_log(replaced(cp2k_log, " mp_sum", "UCX WARN retrying\n mp_sum"));
  CHECK(result->profile() == read_log(cp2k_log)->profile());
  CHECK(notes(*result) == "1: left out 1 line in the table that could not be read\n");
}

}  // namespace timing::test
