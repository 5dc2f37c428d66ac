#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/scratch.hpp"
#include "tests/text/runs.hpp"
#include "writers/callgrind/callgrind.hpp"
#include "writers/csv/csv.hpp"
#include "writers/folded/folded.hpp"
#include "writers/json/json.hpp"
#include "writers/text/names.hpp"

using namespace timing;
using namespace timing::test;
using Json = nlohmann::json;

namespace {

template <class Source>
std::string exported(void (*write)(const text::View&, const text::Sink&), Source source,
                     std::optional<std::int32_t> rank = {}) {
  const MemoryResult result(std::move(source));
  std::string out;
  write(text::View(result, {.rank = rank}), [&](std::string_view piece) { out += piece; });
  return out;
}

template <class Source>
Json document(Source source, std::optional<std::int32_t> rank = {}) {
  return Json::parse(exported(json::write, std::move(source), rank));
}

std::vector<RankProfile> awkward_names() {
  return {rank_with({"=1+1", "a;b \"c\",d", "\x1b[2J\n\xc2\x9b", "caf\xe9"}, true)};
}

}  // namespace

TEST_CASE("JSON has the statistics in seconds") {
  auto ranks = mixed_ranks();
  ranks[1].open = {{1, 0, 2, nanoseconds(0.5)}};
  ranks[1].problems = {{problem::unmatched_stop, "flx", "halo", 1000, 1}};
  ranks[1].info()[Fact::energy] = 2'500'000;
  cell(ranks[0], "halo", Metric::calls) = cell(ranks[1], "halo", Metric::calls) = 3'000'000'000;
  Json run = document(ranks);
  CHECK(run["ranks"] == 2);
  CHECK(run["complete"] == true);
  CHECK(run["missing_ranks"] == Json::array());
  CHECK(run["metadata"]["program"] == "demo");
  CHECK(run["timers"][2]["calls"]["sum"].dump() == "6000000000");
  CHECK(run["timers"][2]["total"] == Json::parse(R"({"min": 1.25, "max": 5, "sum": 6.25,
    "mean": 3.125, "mean_all": 3.125, "stddev": 1.875, "min_rank": 0, "max_rank": 1})"));
  CHECK(run["timers"][2]["longest"]["max"] == 4);
  CHECK(!run["timers"][2].contains("gpu"));
  Json& rare = run["timers"][5];
  CHECK(rare["name"] == "only_rank1");
  CHECK(rare["ranks"] == 1);
  CHECK(rare["self"]["mean"] == 3);
  CHECK(rare["self"]["mean_all"] == 1.5);
  CHECK(run["edges"][0]["caller"] == "Total_Simulation");
  CHECK(run["edges"][0]["callee"] == "solve");
  CHECK(run["edges"][0]["calls"]["mean"] == 1.5);
  CHECK(run["paths"][0].at("parent").is_null());
  CHECK(run["paths"][2]["parent"] == 1);
  CHECK(run["paths"][2]["total"]["min"] == 0.25);
  CHECK(run["open"] == Json::parse(R"([{"rank": 1, "thread": 0, "seconds": 0.5,
    "path": ["Total_Simulation", "solve", "halo"]}])"));
  CHECK(run["problems"] == Json::parse(R"([{"kind": "unmatched_stop", "name": "flx",
    "detail": "halo", "count": 1000, "first_rank": 1, "ranks": 1}])"));
  CHECK(run["rank_info"][1]["energy"] == 2.5);
  CHECK(run["rank_info"][0].at("energy").is_null());
}

TEST_CASE("JSON of one rank, and of a partial run") {
  auto ranks = one_slow_rank();
  ranks[2].threads = {{3, {0, 1, 2}, ranks[2].timer_values}};
  ranks.pop_back();
  Json rank = document(ranks, 2);
  CHECK(rank["rank"] == 2);
  CHECK(rank["complete"] == false);
  CHECK(rank["missing_ranks"] == Json::array({3}));
  CHECK(rank["timers"][1]["total"]["mean_all"] == 9);
  CHECK(rank["threads"][0]["thread"] == 3);
  CHECK(rank["threads"][0]["timers"][1]["self"] == 9);
  CHECK(document(ranks)["timers"][0]["total"]["mean_all"] == 9);
}

TEST_CASE("what a log lacks is null in JSON and empty in CSV") {
  Profile log = statistics_only();
  Json work = document(log)["timers"][1];
  CHECK(work.at("ranks").is_null());
  CHECK(work.at("cpu").is_null());
  CHECK(work["total"] == Json::parse(R"({"min": null, "max": 9, "sum": 12, "mean": null,
    "mean_all": 3, "stddev": null, "min_rank": null, "max_rank": null})"));
  CHECK(contains(exported(csv::write_reduced, log), "\n\"work\",,,1,,,,,,,,9,12,,3,,,,"));

  log.metadata["ranks_unknown"] = "true";
  CHECK(document(log).at("ranks").is_null());
  CHECK(document(log)["timers"][1]["total"].at("sum").is_null());
  const std::string graph = exported(callgrind::write, log);
  CHECK(contains(graph, "desc: Mean over: an unknown number of ranks\n"));
  CHECK(contains(graph, "work\n1 300000\n"));
}

TEST_CASE("CSV, reduced and for each rank") {
  const auto lines = text::split(exported(csv::write_reduced, mixed_ranks()), '\n');
  CHECK(
      lines[0].starts_with("name,ranks,calls_min,calls_max,calls_sum,calls_mean,calls_mean_all,"
                           "calls_stddev,calls_min_rank,calls_max_rank,total_min,"));
  CHECK(lines[3].starts_with("\"halo\",2,2,2,4,2,2,0,0,0,1.25,5,6.25,3.125,3.125,1.875,0,1,"));
  CHECK(count(lines[3], ",") == count(lines[0], ","));

  const MemoryResult result({make_rank(0, 3, {{"a", 1.5, 3}}), make_rank(2, 3, {{"b", 2}})});
  std::string out;
  csv::write_ranks(result.profile(), result.rank_stream(), [&](auto piece) { out += piece; });
  CHECK(out == R"(rank,host,name,calls,total,self,cpu,cpu_estimated,shortest,longest,depth_sum
0,"node0","a",3,1.5,1.5,1.5,0,0.5,0.5,3
2,"node1","b",1,2,2,2,0,2,2,1
)");
}

TEST_CASE("callgrind, with energy where known") {
  RankProfile rank = make_rank(0, 1, {{"main", 3.000019}, {"main/(2) io", 2, 4}});
  CHECK(exported(callgrind::write, std::vector{rank}) ==
        "# callgrind format\ncmd: demo\ndesc: Sum over: 1 rank\nevents: Walltime\n"
        "summary: 300001\nfl=???\nfn=(1) main\n1 100001\nfn=(2) (2) io\n1 200000\n"
        "fn=(1)\ncfn=(2)\ncalls=4 1\n1 200000\n");
  cell(rank, "main", Metric::energy_self) = 5'000'000;
  rank.edge_values.edit(0, Metric::energy) = cell(rank, "(2) io", Metric::energy_self) = 7'900'000;
  const std::string out = exported(callgrind::write, std::vector{rank});
  CHECK(contains(out, "events: Walltime Energy\nsummary: 300001 12\n"));
  CHECK(out.ends_with("calls=4 1\n1 200000 7\n"));
}

TEST_CASE("callgrind_annotate reads the call graph") {
  const Scratch scratch;
  if (scratch.run("command -v callgrind_annotate").status != 0) {
    MESSAGE("skipped: callgrind_annotate (valgrind) is not installed");
    return;
  }
  scratch.write("graph", exported(callgrind::write, one_slow_rank()));
  const Outcome read = scratch.run("callgrind_annotate --inclusive=yes --threshold=100 graph");
  CHECK(read.err.empty());
  CHECK(contains(read.out, "3,600,000 (100.0%)  ???:main"));
  CHECK(contains(read.out, "1,200,000 (33.33%)  ???:work"));
}

TEST_CASE("folded stacks add up to the mean run") {
  CHECK(exported(folded::write, one_slow_rank()) == "main;work 3000000000\nmain;wait 6000000000\n");
  CHECK(exported(folded::write, one_slow_rank(), 2) == "main;work 9000000000\n");
  CHECK(exported(folded::write, statistics_only()) == "work 3000000000\nwait 6000000000\n");
}

TEST_CASE("a format of self times refuses a source without them") {
  Profile log = statistics_only();
  for (Summary& self : log.timer_values.edit(Metric::self)) self = {};
  CHECK_THROWS_WITH_AS(exported(folded::write, log),
                       "the folded format needs self times, and the input has none", Error);
  CHECK_THROWS_AS(exported(callgrind::write, log), Error);
}

TEST_CASE("Hatchet's literal form") {
  Json roots = Json::parse(exported(json::write_hatchet, mixed_ranks()));
  REQUIRE(roots.size() == 1);
  CHECK(roots[0]["children"].size() == 4);
  CHECK(roots[0]["children"][0]["children"] == Json::parse(R"json([{
    "frame": {"name": "halo", "type": "region"},
    "metrics": {"time (inc)": 2.125, "time": 2.125, "min time (inc)": 0.25, "max time (inc)": 4,
                "calls": 1},
    "children": []}])json"));
  CHECK(Json::parse(exported(json::write_hatchet, std::vector{rank_with({"a", "b"})})).size() == 2);
}

TEST_CASE("the last frame of a deep stack has the time of all below it") {
  const std::vector deep{rank_with(numbered_names(10'000), true)};
  const std::string stacks = exported(folded::write, deep);
  CHECK(count(stacks, "\n") == 256);
  CHECK(stacks.ends_with(";t254;t255 9745000000000\n"));
  CHECK(Json::accept(exported(json::write_hatchet, deep)));
}

TEST_CASE("names stay text in every export") {
  for (const auto write :
       {json::write, json::write_hatchet, csv::write_reduced, callgrind::write, folded::write}) {
    CHECK(exported(write, awkward_names()).find_first_of("\x1b\x9b\xe9") == std::string::npos);
  }
  Json timers = document(awkward_names())["timers"];
  CHECK(timers[2]["name"] == "\x1b[2J\n\xc2\x9b");
  CHECK(timers[3]["name"] == "caf\\xe9");
  const auto rows = text::split(exported(csv::write_reduced, awkward_names()), '\n');
  CHECK(rows.size() == 6);
  CHECK(rows[1].starts_with(R"("'=1+1",1,)"));
  CHECK(rows[2].starts_with(R"("a;b ""c"",d",1,)"));
  CHECK(text::split(exported(folded::write, awkward_names()), '\n')[1] ==
        R"(=1+1;a\x3bb "c",d 1000000000)");
}
