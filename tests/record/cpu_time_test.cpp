#include <doctest/doctest.h>

#include "tests/record/recording.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("long regions get their exact CPU time, whether they sleep, spin or use threads") {
  const Recording recording;
  for (int step = 0; step < 1000; ++step) {
    Recording::call("threads, briefly", 10 * microsecond, 80 * microsecond);
    Recording::call("serial", 110 * microsecond, 110 * microsecond);
    Recording::call("asleep", 200 * microsecond, microsecond);
    Recording::call("threads", 120 * microsecond, 960 * microsecond);
  }
  const RankProfile rank = recording.read();
  CHECK(value(rank, "serial", Metric::cpu) == 110'000 * microsecond);
  CHECK(value(rank, "asleep", Metric::cpu) == 1000 * microsecond);
  CHECK(value(rank, "threads", Metric::cpu) == 960'000 * microsecond);
  CHECK(value(rank, "threads", Metric::cpu_estimated) == 0);
  CHECK(value(rank, "threads, briefly", Metric::cpu_estimated) == 10'000 * microsecond);
}

TEST_CASE("short regions are sampled once a millisecond, and estimated from that") {
  const Recording recording;
  const std::int64_t reads_before = Recording::cpu_reads;
  for (int call = 0; call < 100'000; ++call) Recording::call("short", microsecond, microsecond / 2);
  CHECK(Recording::cpu_reads - reads_before <= 2 * 100);
  const RankProfile rank = recording.read();
  CHECK(value(rank, "short", Metric::cpu) == 50'000 * microsecond);
  CHECK(value(rank, "short", Metric::cpu_estimated) == 100'000 * microsecond);
}

TEST_CASE("a long call of a region that has always been short is measured") {
  const Recording recording;
  for (int call = 0; call < 10'500; ++call) Recording::call("poll", microsecond, microsecond);
  Recording::call("poll", 10 * second, 0);
  CHECK(value(recording.read(), "poll", Metric::cpu) == 10'500 * microsecond);
}

TEST_CASE("an open region has its CPU time so far") {
  const Recording recording;
  start("main");
  Recording::advance(2 * second, 5 * second);
  const RankProfile rank = recording.read();
  CHECK(value(rank, "main", Metric::cpu) == 5 * second);
  CHECK(rank.open == std::vector<OpenRegion>{{0, 0, 0, 2 * second}});
}
