// The trace, NVTX and ROCTx ranges, and the timeline.
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/sources/job.hpp"

namespace timing::test {
namespace {

using Lines = std::vector<std::string>;

/// Puts N for the host's memory, which must be more than nothing.
std::string any_memory(std::string trace) {
  const std::string label = "Hostmem: ";
  for (auto at = trace.find(label); at != std::string::npos; at = trace.find(label, at)) {
    at += label.size();
    std::size_t digits = 0;
    CHECK(std::stoi(trace.substr(at, 9), &digits) > 0);
    trace.replace(at, digits, "N");
  }
  return trace;
}

TEST_CASE("the trace has DBCSR's lines, and its limit on calls") {
  Job job;
  job.play(with_stand_in("cuda") + "TIMING_TRACE=1 TIMING_TRACE_MAX=3",
           "start main advance 1 start rec start rec start rec cuda megabytes 12 start halo "
           "advance 0.0625 stop halo stop rec stop rec stop rec advance 5.625 stop main");
  CHECK(any_memory(job.outcome.out) ==
        " 000000:000001>>    1      1 main       start Hostmem: N MiB GPUmem: 0 MiB\n"
        " 000000:000001>>    2      1 rec       start Hostmem: N MiB GPUmem: 0 MiB\n"
        " 000000:000001>>     3      2 rec       start Hostmem: N MiB GPUmem: 0 MiB\n"
        " 000000:000001>>           5      1 halo       start Hostmem: N MiB GPUmem: 12 MiB\n"
        " 000000:000001<<           5      1 halo       0.062 Hostmem: N MB GPUmem: 12 MB\n"
        " 000000:000001<<    1      1 main       6.688 Hostmem: N MB GPUmem: 12 MB\n");
  job.play("TIMING_TRACE=cp2k", "start a stop a");
  CHECK(count(job.outcome.out, " MB") == 4);
}

TEST_CASE("the trace has QE's form, and limits by depth and name") {
  Job job;
  const std::string calls = "start main start fft start deep stop deep stop fft stop main";
  const std::string main_start = "  0 depth= 0 start_clock main\n";
  const std::string fft = "  0 depth= 1 start_clock fft\n  0 depth= 1 stop_clock fft\n";
  const std::string main_stop = "  0 depth= 0 stop_clock main\n";
  job.play("TIMING_TRACE=1", "trace_as_qe 2 " + calls);
  CHECK(job.outcome.out == main_start + fft + main_stop);
  job.play("TIMING_TRACE=1 TIMING_TRACE_DEPTH=1", "trace_as_qe 2 " + calls);
  CHECK(job.outcome.out == main_start + main_stop);
  job.play("TIMING_TRACE=qe TIMING_TRACE_NAMES='x, f*'", calls);
  CHECK(job.outcome.out == fft);
  job.play("", "trace_as_qe 2 " + calls);
  CHECK(job.outcome.out.empty());
}

TEST_CASE("a list of ranks that cannot be read is reported, and the default holds") {
  Job job;
  job.play("TIMING_TRACE=qe TIMING_TRACE_RANKS=3-1", "start a stop a");
  CHECK(count(job.outcome.out, "\n") == 2);
  CHECK(count(job.outcome.err, "TIMING_TRACE_RANKS") == 1);
}

constexpr const char* overlapping = "start a start b stop a start a stop a stop b";

TEST_CASE("ROCTx gets each region as one range, overlapping or not") {
  Job job;
  job.play(with_stand_in("roctx") + "TIMING_NVTX=1", overlapping);
  CHECK(job.outcome.out == "start 1 a\nstart 2 b\nend 1\nstart 3 a\nend 3\nend 2\n");
  job.play(with_stand_in("roctx"), overlapping);
  CHECK(job.outcome.out.empty());
}

#ifdef WITH_NVTX
TEST_CASE("an NVTX tool gets ranges in our domain, with a fixed colour for each name") {
  Job job;
  job.play("NVTX_INJECTION64_PATH='" STAND_INS "/nvtx_tool/tool.so' TIMING_NVTX=1", overlapping);
  CHECK(job.outcome.out ==
        "register a\nstart 1 libtiming:a\nregister b\nstart 2 libtiming:b\nend 1\n"
        "start 3 libtiming:a\nend 3\nend 2\n");
  CHECK(job.outcome.err.starts_with("a is ffedeaf7\nb is ffe560e7\na is ffedeaf7\n"));
}
#endif

/// "rank thread phase name start length", in microseconds since the first event of the rank.
Lines timeline_calls(const nlohmann::json& timeline) {
  Lines lines;
  std::map<int, double> first;
  for (const auto& event : timeline.at("traceEvents")) {
    if (event.at("ph") == "M") continue;
    const double start = event.at("ts");
    const int process = event.at("pid");
    std::ostringstream line;
    line << process - 1 << ' ' << event.at("tid").get<int>() - 1 << ' '
         << event.at("ph").get<std::string>() << ' ' << event.at("name").get<std::string>() << ' '
         << std::llround(start - first.emplace(process, start).first->second) << ' '
         << std::llround(event.value("dur", 0.0));
    lines.push_back(line.str());
  }
  return lines;
}

TEST_CASE("the timeline has nested, overlapping and open calls, under any name") {
  Job job;
  job.write("timeline.json", "an older one");
  job.play("TIMING_TIMELINE=1",
           "start open advance 1 start a advance 1 start b\"\\\xff advance 1 stop a advance 1 "
           "stop b\"\\\xff threads 1 { start t advance 0.5 stop t }");
  CHECK(timeline_calls(nlohmann::json::parse(job.read("timeline.json"))) ==
        Lines{"0 0 X open 0 4500000", "0 0 b a 1000000 0", "0 0 e a 3000000 0",
              "0 0 X b\"\\\\xff 2000000 2000000", "0 1 X t 4000000 500000"});
}

TEST_CASE("a full timeline keeps the longest calls, and says so") {
  Job job;
  job.play(
      "TIMING_TIMELINE=t.json TIMING_TIMELINE_CALLS=2",
      "start main repeat 50 { start short advance 1 stop short } start long advance 2 stop long "
      "repeat 50 { start short advance 1 stop short } stop main");
  CHECK(timeline_calls(nlohmann::json::parse(job.read("t.json"))) ==
        Lines{"0 0 X main 0 102000000", "0 0 X long 50000000 2000000"});
  CHECK(contains(job.read("t.json"), "the longest 2 of 102 calls"));
}

TEST_CASE("a timeline that cannot be written costs no result") {
  Job job;
  job.play("TIMING_TIMELINE=nowhere/t.json", "start a stop a");
  CHECK(job.value("a", Metric::calls) == 1);
  CHECK(count(job.outcome.err, "nowhere/t.json") == 1);
}

TEST_CASE("an exit in the middle of a start costs the timeline, and not the result") {
  Job job;
  job.play("TIMING_TIMELINE=t.json TIMING_SNAPSHOT_SECONDS=0",
           "start a advance 1 stop a exit_in_clock start a");
  CHECK(job.value("a", Metric::total) == 1'000'000'000);
  CHECK(count(job.outcome.err, "in the middle of a start") == 1);
}

#ifdef TIMING_MPIEXEC
TEST_CASE("the trace is of rank 0, or of the ranks that are named") {
  Job job;
  job.play_on(3, "TIMING_TRACE=1", "start a stop a");
  CHECK(count(job.outcome.out, "\n") == 2);
  CHECK(count(job.outcome.out, " 000000:000003") == 2);
  job.play_on(3, "TIMING_TRACE=1 TIMING_TRACE_RANKS=1-2", "start a stop a");
  CHECK(count(job.outcome.out, "\n") == 4);
  CHECK(count(job.outcome.out, " 000000:") == 0);
}

TEST_CASE("all ranks are in one timeline on one axis, and the next job replaces it") {
  Job job;
  const std::string settings = "REAL_CLOCK=1 TIMING_TIMELINE=t.json ";
  job.play_on(3, settings,
              "rank 1 { await 0 } rank 2 { await 1 } start a stop a "
              "rank 0 { write 0 - } rank 1 { write 1 - }");
  std::map<int, double> starts;
  const auto timeline = nlohmann::json::parse(job.read("t.json"));
  for (const auto& event : timeline.at("traceEvents")) {
    if (event.at("ph") == "X") starts[event.at("pid")] = event.at("ts");
  }
  REQUIRE(starts.size() == 3);
  CHECK(starts[1] < starts[2]);
  CHECK(starts[2] < starts[3]);
  job.play_on(3, "TIMING_TIMELINE=t.json TIMING_TIMELINE_RANKS=2", "start b advance 1 stop b");
  CHECK(timeline_calls(nlohmann::json::parse(job.read("t.json"))) == Lines{"2 0 X b 0 1000000"});
}
#endif

}  // namespace
}  // namespace timing::test
