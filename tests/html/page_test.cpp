#include <doctest/doctest.h>

#include "tests/analysis/runs.hpp"
#include "writers/html/heat_map.hpp"

namespace timing::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST_CASE("base64 gives the vectors of RFC 4648") {
  const Bytes text{'f', 'o', 'o', 'b', 'a', 'r'};
  const std::vector<std::string> expected{"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
  for (std::size_t size = 0; size < expected.size(); ++size) {
    CHECK(html::base64({text.data(), size}) == expected[size]);
  }
  CHECK(html::base64(Bytes{0xfb, 0xff, 0xfe}) == "+//+");
}

TEST_CASE("the heat map keeps to its size, and keeps the slowest rank") {
  const std::vector<double> work{1, 2, 3, 0, 255};
  const auto result = job(5, [&](int rank) {
    return rank == 3 ? make_rank(rank, 5, {{"small", 0.5}})
                     : make_rank(rank, 5, {{"small", 0.5}, {"work", work[rank]}});
  });
  const auto exact = html::heat_map(*result, {.timers = 1, .bytes = 5});
  REQUIRE(exact.rows.size() == 1);
  CHECK(exact.rows[0].timer == 1);
  CHECK(exact.rows[0].least_ns == nanoseconds(1));
  CHECK(exact.rows[0].largest_ns == nanoseconds(255));
  CHECK(exact.cells == Bytes{1, 2, 3, 0, 255});

  const auto pooled = html::heat_map(*result, {.timers = 2, .bytes = 6});
  CHECK(pooled.ranks_per_column == 2);
  CHECK(pooled.rows[0].least_ns == nanoseconds(2));
  CHECK(pooled.cells == Bytes{1, 2, 255, 1, 1, 1});
  CHECK(html::heat_map(*result).bytes_per_cell == 3);
  CHECK(html::heat_map(*even_job(1, {{"work", 1}})).rows.empty());
}

TEST_CASE("a missing rank is on no host") {
  const Scratch scratch;
  save(scratch, "run.h5", job(2, [](int at) { return make_rank(2 * at, 4, {{"work", 1}}); }));
  CHECK(contains(scratch.run("timing-summary html run.h5 -o -").out,
                 R"("hosts":[{"firstRank":0,"name":"node0"},{"firstRank":1,"name":""},)"
                 R"({"firstRank":2,"name":"node1"},{"firstRank":3,"name":""}])"));
}

TEST_CASE("html writes one file, and never over its input") {
  const Scratch scratch;
  save(scratch, "run.h5", one_slow_rank_with_mpi());
  CHECK(scratch.run("timing-summary html run.h5 -o run.html").status == 0);
  CHECK(scratch.run("timing-summary html run.h5 -o -").out == scratch.read("run.html"));
  for (const std::string bad :
       {"-o ./run.h5", "-o no/folder.html", "-o x.html --compare diff", "-o x.html --weak"}) {
    CHECK(scratch.run("timing-summary html run.h5 " + bad).status == 2);
  }
  CHECK(scratch.list() == std::vector<std::string>{"run.h5", "run.html"});
  CHECK(scratch.run("timing-summary ranks run.h5").status == 0);
}

}  // namespace
}  // namespace timing::test
