#include "tests/text/rendering.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("the dbcsr style has DBCSR's bytes") {
  CHECK(render(mixed_ranks(), {.style = Style::dbcsr}) == R"(
 -------------------------------------------------------------------------------
 -                                                                             -
 -                                T I M I N G                                  -
 -                                                                             -
 -------------------------------------------------------------------------------
 SUBROUTINE                       CALLS  ASD         SELF TIME        TOTAL TIME MAXRANK
                                MAXIMUM       AVERAGE  MAXIMUM  AVERAGE  MAXIMUM
 Total_Simulation                     1  1.0    1.000    1.000    8.562   10.438       0
 halo                                 2  4.0    3.125    5.000    3.125    5.000       1
 solve                                2  2.0    2.000    3.500    4.125    4.500       0
 only_rank1                           1  2.0    1.500    3.000    1.500    3.000       1
 rec                                  3  3.0    0.875    0.875    1.875    1.875       0
 a_name_that_is_longer_than_thi       1  2.0    0.062    0.062    0.062    0.062       0
 -------------------------------------------------------------------------------

)");
}

TEST_CASE("threshold, self-time order and no MAXRANK") {
  const std::string out =
      render(mixed_ranks(),
             {.style = Style::dbcsr, .sort = Sort::self, .threshold = 0.2, .max_rank = false});
  CHECK(contains(out, R"(TOTAL TIME
                                MAXIMUM       AVERAGE  MAXIMUM  AVERAGE  MAXIMUM
 halo                                 2  4.0    3.125    5.000    3.125    5.000
 solve                                2  2.0    2.000    3.500    4.125    4.500
 only_rank1                           1  2.0    1.500    3.000    1.500    3.000
 Total_Simulation                     1  1.0    1.000    1.000    8.562   10.438
 ---)"));
}

TEST_CASE("the energy table comes first, in kilojoules") {
  auto ranks = mixed_ranks();
  for (RankProfile& rank : ranks) {
    auto& values = rank.timer_values;
    for (Index row = 0; row < values.rows(); ++row) {
      values.edit(row, Metric::energy) = values.at(row, Metric::total) / 4;
      values.edit(row, Metric::energy_self) = values.at(row, Metric::self) / 4;
    }
  }
  const std::string out = render(ranks, {.style = Style::dbcsr, .max_rank = false});
  CHECK(out.find(
            " -                                E N E R G Y                                  -\n") <
        out.find("T I M I N G"));
  CHECK(contains(out, R"(
 SUBROUTINE                       CALLS  ASD         SELF ENER        TOTAL ENER
                                MAXIMUM       AVERAGE  MAXIMUM  AVERAGE  MAXIMUM
 Total_Simulation                     1  1.0    0.250    0.250    2.141    2.609
 halo                                 2  4.0    0.781    1.250    0.781    1.250
)"));
}

TEST_CASE("decimals follow the largest time, and fields widen") {
  const auto fields = [](double total) {
    const std::string out = render_one(make_rank(0, 1, {{"main", total}}), {.style = Style::dbcsr});
    return text::split(out, '\n')[8].substr(44);
  };
  CHECK(fields(9999.9996) == " 10000.000 10000.000 10000.000 10000.000       0");
  CHECK(fields(12345.678) == " 12345.68 12345.68 12345.68 12345.68       0");
  CHECK(fields(123456.78) == " 123456.8 123456.8 123456.8 123456.8       0");
  CHECK(fields(1234567.8) == " 1234568. 1234568. 1234568. 1234568.       0");
  CHECK(fields(12345678) == " 12345678. 12345678. 12345678. 12345678.       0");
}

TEST_CASE("ties come in reverse order of collection, which starts at the highest rank") {
  const std::string out = render({make_rank(0, 2, {{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}}),
                                  make_rank(1, 2, {{"d", 1}, {"b", 1}})},
                                 {.style = Style::dbcsr});
  CHECK(names_under(out, "AVERAGE").starts_with("c a b d -"));
}

TEST_CASE("a name stays one word, and distinct") {
  const std::string out = render_one(rank_with({"a_b", "a b", ""}), {.style = Style::dbcsr});
  CHECK(names_under(out, "AVERAGE").starts_with("(unnamed) a_b a_b#2 -"));
}

TEST_CASE("an imported table keeps its rows, and their order") {
  Profile log = statistics_only();
  log.timer_values.edit(0, Metric::total).max = 0;
  const std::string out = text::render(MemoryResult(log), {.style = Style::dbcsr});
  CHECK(names_under(out, "AVERAGE").starts_with("main work wait -"));
  CHECK(contains(
      out, "\n work                                 1  2.0    3.000    9.000    3.000    9.000\n"));
}
