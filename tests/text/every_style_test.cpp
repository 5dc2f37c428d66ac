#include <set>

#include "tests/text/rendering.hpp"
#include "writers/text/status_report.hpp"

using namespace timing;
using namespace timing::test;

namespace {

/// Each style over all ranks, and for rank 0.
std::vector<Options> every_view() {
  std::vector<Options> views;
  for (const Style style : all_styles) {
    views.push_back({.style = style});
    views.push_back({.style = style, .rank = 0});
  }
  return views;
}

class StatisticsOnly : public MemoryResult {
 public:
  using MemoryResult::MemoryResult;
  std::optional<RankProfile> rank(std::int32_t /*rank*/) const override {
    throw Error("a rank's rows were read");
  }
};

}  // namespace

TEST_CASE("large values can be read back") {
  const RankProfile rank = make_rank(0, 1, {{"huge", 12345678.9, 123456789}});
  const auto row = [&](const Options& options) {
    return row_with(render_one(rank, options), "huge");
  };
  CHECK(row({}) == "huge 123,456,789 12345678.9 12345678.9 100.0% 12345678.9");
  CHECK(row({.style = Style::tree}) == "huge 123,456,789 12345678.9 12345678.9 100.0%");
  CHECK(row({.style = Style::qe}) == "huge : 12345678.90s CPU 12345678.90s WALL (123456789 calls)");
  CHECK(row({.style = Style::dbcsr}) ==
        "huge 123456789 1.0 12345679. 12345679. 12345679. 12345679. 0");
  CHECK(row({.style = Style::drhook}) ==
        "100.00% 12345678.900 12345678.900 12345678.900 0.000 0.00% 123456789 : huge");
  CHECK(row({.style = Style::drhook, .rank = 0}) ==
        "1 100.00 12345678.900 12345678.900 12345678.900 123456789 100.00 100.00 huge@1");
  CHECK(row({.style = Style::profiler}) ==
        "huge 123456789 12345678.900000 12345678.900000 12345678.900000 100.00");
}

TEST_CASE("names that differ late, or in the middle, differ in every table") {
  const std::string half(150, 'x');
  const Lines names{half + half + "1", half + half + "2", "abcdefghijklX",
                    "abcdefghijklY",   half + "A" + half, half + "B" + half};
  for (Options options : every_view()) {
    options.nested = false;
    const std::string out = render_one(rank_with(names), options);
    CAPTURE(out);
    std::set<std::string> looks;
    for (std::string line : text::split(out.substr(0, out.find("Findings")), '\n')) {
      if (!contains(line, "1.0") || !(contains(line, "xxx") || contains(line, "abc"))) continue;
      if (contains(line, "@1")) line.erase(0, line.rfind(' '));
      looks.insert(line);
    }
    CHECK(looks.size() == names.size());
  }
  const std::string tree = render_one(rank_with(names), {.style = Style::profiler});
  for (const std::string& name : names) CHECK(contains(tree, "- " + name + " "));
  CHECK(contains(render_one(rank_with(names)), "\n[2] " + names[5] + "\n"));
}

TEST_CASE("names and metadata stay text") {
  RankProfile rank = rank_with({"\x1b[2J\nb", "caf\xe9", "{}%s"}, true);
  rank.metadata[key::program] = rank.metadata[key::job_id] = rank.info().host = "\x1b]0;x\a";
  rank.timers[0].file = "\r\x1b";
  rank.open = {{0, 0, 2, 1}};
  rank.problems = {{"\x1b", "caf\xe9"}};
  for (const Options& options : every_view()) {
    const std::string out = render_one(rank, options);
    CAPTURE(out);
    CHECK(out.find_first_of("\x1b\a\r\xe9") == std::string::npos);
    CHECK(contains(out, "caf\\xe9"));
    CHECK(contains(out, "{}%s"));
  }
  rank.info().finished = false;
  CHECK(contains(text::status_report(reduce(rank), 0),
                 R"(1 rank (0, \x1b]0;x\x07) in \x1b[2J\x0ab > caf\xe9 > {}%s for 1 ns)"));
}

TEST_CASE("a partial result says so, and which ranks are missing") {
  std::vector ranks{make_rank(0, 6, {{"main", 2}}), make_rank(4, 6, {{"main", 4}})};
  ranks[1].info().finished = false;
  for (const Options& options : every_view()) {
    CHECK(contains(render(ranks, options),
                   "PARTIAL result: 4 ranks missing (1-3,5); 1 rank not finished (4)\n"));
    CHECK(!contains(render(one_slow_rank(), options), "PARTIAL"));
  }
  CHECK(row_with(render(ranks, {.style = Style::dbcsr}), "main") ==
        "main 1 1.0 3.000 4.000 3.000 4.000 4");
}

TEST_CASE("what a log lacks is not printed as a number") {
  const MemoryResult log(statistics_only());
  const auto row = [&](Style style) {
    return row_with(text::render(log, {.style = style}), "work");
  };
  CHECK(row(Style::table) == "work 1 3.000 9.000 3.000 33.3%");
  CHECK(row(Style::tree) == "work 1 3.000 9.000 3.000 33.3%");
  CHECK(row(Style::qe) == "work : - CPU 9.00s WALL ( 1 calls)");
  CHECK(row(Style::drhook) == "33.33% 3.000 - 9.000 - - - : work");
  CHECK(row(Style::profiler) == "work 1 - 9.000000 3.000000 33.33");
}

TEST_CASE("a log that does not say how many ranks ran has no sum of energy") {
  Profile log = statistics_only();
  log.metadata[key::ranks_unknown] = "true";
  log.timer_values.edit(1, Metric::energy) = {.max = 3e6, .sum = 8e6};
  const std::string out = text::render(MemoryResult(log), {});
  CHECK(row_with(out.substr(out.find("\nEnergy")), "work") == "work - - 3.00 J -");
}

TEST_CASE("shares of a log that leaves out rows are still of the whole run") {
  Profile log = statistics_only();
  log.timer_values.edit(2, Metric::self) = {};
  CHECK(row_with(text::render(MemoryResult(log), {}), "work").ends_with(" 33.3%"));
}

TEST_CASE("random and empty runs render in every style") {
  for (int seed = 0; seed < 30; ++seed) {
    const MemoryResult result({random_rank(seed, 0, 3, seed), random_rank(seed, 2, 3, seed)});
    for (const Options& options : every_view()) {
      const std::string out = text::render(result, options);
      CAPTURE(out);
      CHECK(out.ends_with('\n'));
      CHECK(count(out, "nan") + count(out, "inf ") + count(out, "**") == 0);
      if (options.style == Style::table) CHECK(widest_line(out) <= 100);
    }
  }
}

TEST_CASE("the reduced tables read no rank's rows") {
  const StatisticsOnly result(mixed_ranks());
  for (const Style style : all_styles) {
    CHECK(contains(text::render(result, {.style = style}), "only_rank1"));
  }
}

TEST_CASE("a deep tree has short lines") {
  const MemoryResult result(std::vector{rank_with(numbered_names(10'000), true)});
  for (const Style style : {Style::tree, Style::profiler}) {
    const std::string out = text::render(result, {.style = style});
    CHECK(widest_line(out) < 130);
    CHECK(contains(row_with(out, "(10000) "), "t9999 1 1.0"));
  }
}
