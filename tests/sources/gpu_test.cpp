#include "tests/sources/job.hpp"

namespace timing::test {
namespace {

constexpr std::int64_t ms = 1'000'000;
std::string cuda() { return with_stand_in("cuda"); }
/// The first libcuda.so.1 on the path is no library, whatever the machine has.
std::string without_cuda(const Job& job) {
  job.write("empty/libcuda.so.1", "");
  return "LD_LIBRARY_PATH=\"$PWD/empty:$LD_LIBRARY_PATH\" ";
}

TEST_CASE("a launch has the device's time, and the copy after it has the wait") {
  Job job;
  job.play(cuda(),
           "start main gpu_start launch 1 cuda work 1 100 gpu_stop launch 1 "
           "start copy advance 0.1 cuda finish 1 stop copy stop main");
  CHECK(job.value("launch", Metric::total) == 0);
  CHECK(job.value("launch", Metric::gpu) == 100 * ms);
  CHECK(job.value("launch", Metric::gpu_calls) == 1);
  CHECK(job.value("copy", Metric::total) == 100 * ms);
  CHECK(job.value("copy", Metric::gpu) == unknown);
  CHECK(job.profile().problems.empty());
  CHECK(contains(job.table("--style qe"), "0.10s GPU  (       1 calls)"));
  CHECK(contains(job.table(), "GPU time"));
}

TEST_CASE("streams, devices and threads are timed apart") {
  Job job;
  job.play(cuda(),
           "gpu_start a 1 gpu_start b 102 advance 1 cuda work 1 3 cuda work 102 5 gpu_stop a 1 "
           "gpu_stop b 102 "
           "cuda context 2 gpu_scope b 0 { cuda work 0 2 } "
           "threads 1 { gpu_scope a 3 { cuda work 3 4 } } "
           "cuda finish 0 cuda finish 1 cuda finish 3 cuda finish 102 gpu_print a");
  CHECK(job.value("a", Metric::gpu) == 4 * ms);
  CHECK(job.value("a", Metric::gpu_calls) == 2);
  CHECK(job.value("b", Metric::gpu) == 7 * ms);
  CHECK(job.outcome.out == "4000000 ns in 2\n");
}

TEST_CASE("a recursion counts every call, and the time of the outermost") {
  Job job;
  job.play(cuda(),
           "gpu_scope r 0 { cuda work 0 1 gpu_scope r 0 { cuda work 0 2 gpu_scope r 0 { "
           "cuda work 0 4 } } } cuda finish 0 gpu_print r");
  CHECK(job.value("r", Metric::gpu) == 7 * ms);
  CHECK(job.value("r", Metric::gpu_calls) == 3);
  CHECK(job.outcome.out == "7000000 ns in 3\n");
}

TEST_CASE("events are used again, also behind a stream that lags") {
  Job job;
  job.play(cuda(),
           "gpu_scope slow 2 { cuda work 2 9 } "
           "repeat 20000 { gpu_scope fast 1 { cuda work 1 1 } cuda finish 1 } "
           "cuda finish 2 cuda events 0");
  CHECK(job.outcome.out == "6 events\n");
  CHECK(job.value("fast", Metric::gpu) == 20'000 * ms);
  CHECK(job.value("slow", Metric::gpu) == 9 * ms);
}

TEST_CASE("past the limit of unread events, calls have host time only") {
  Job job;
  job.play(cuda(), "repeat 8200 { gpu_scope a 1 { cuda work 1 1 } } cuda finish 1 cuda events 0");
  CHECK(job.outcome.out == "16384 events\n");
  CHECK(job.value("a", Metric::calls) == 8200);
  CHECK(job.value("a", Metric::gpu_calls) == 8192);
  CHECK(job.profile().problems.at(0).count == 8);
}

TEST_CASE("a capture gets no event, and other streams go on being timed") {
  Job job;
  job.play(cuda() + "TIMING_GPU_MEMORY=1",
           "gpu_start across 1 cuda capture 1 gpu_stop across 1 gpu_scope captured 1 { } "
           "gpu_scope legacy 0 { } gpu_scope other 2 { cuda work 2 3 cuda finish 2 } gpu_flush "
           "cuda capture -1");
  for (const char* name : {"across", "captured", "legacy"}) {
    CHECK(job.value(name, Metric::calls) == 1);
    CHECK(job.value(name, Metric::gpu) == unknown);
  }
  CHECK(job.value("other", Metric::gpu) == 3 * ms);
  CHECK(job.profile().problems.empty());
}

TEST_CASE("the events of a context that is gone are left alone") {
  Job job;
  job.play(cuda(),
           "gpu_scope saved 0 { cuda work 0 1 } cuda finish 0 gpu_flush "
           "gpu_scope lost 0 { cuda work 0 2 } gpu_scope across 0 { cuda reset 0 } "
           "gpu_scope after 0 { cuda work 0 4 } cuda finish 0");
  CHECK(job.value("saved", Metric::gpu) == 1 * ms);
  CHECK(job.value("lost", Metric::gpu) == unknown);
  CHECK(job.value("across", Metric::gpu) == unknown);
  CHECK(job.value("after", Metric::gpu) == 4 * ms);
  CHECK(count(job.outcome.err, "timing_gpu_flush()") == 1);
}

TEST_CASE("a reset forgets calls that are read, unread or open") {
  Job job;
  job.play(
      cuda(),
      "gpu_scope a 0 { cuda work 0 1 } cuda finish 0 gpu_flush gpu_scope a 0 { cuda work 0 2 } "
      "gpu_start a 0 cuda work 0 4 reset gpu_scope a 0 { cuda work 0 8 } cuda finish 0");
  CHECK(job.value("a", Metric::gpu) == 8 * ms);
  CHECK(job.value("a", Metric::gpu_calls) == 1);
}

TEST_CASE("GPU starts and stops mix with ordinary ones") {
  Job job;
  job.play(cuda(),
           "repeat 100 { gpu_clock a cuda work 0 1 stop a } start a cuda work 0 2 gpu_stop a 0 "
           "gpu_clock b cuda work 0 3 gpu_clock b cuda work 0 4 gpu_stop b 0 cuda finish 0 "
           "gpu_print a gpu_print b cuda events 0");
  CHECK(job.value("a", Metric::calls) == 101);
  CHECK(job.value("b", Metric::calls) == 1);
  CHECK(job.outcome.out == "-1 ns in 0\n7000000 ns in 1\n2 events\n");
}

TEST_CASE("without a driver or a context GPU time is unknown, and that is said once") {
  Job job;
  const std::string calls = "repeat 3 { gpu_scope a 0 { advance 1 } }";
  SUBCASE("no driver") { job.play(without_cuda(job), calls); }
  SUBCASE("no context") { job.play(cuda(), "cuda context -1 " + calls); }
  CHECK(job.value("a", Metric::total) == 3000 * ms);
  CHECK(job.value("a", Metric::gpu) == unknown);
  CHECK(count(job.outcome.err, "'GPU time' could not be measured") == 1);
}

TEST_CASE("a clock whose device is optional is quiet without one") {
  Job job;
  job.play(without_cuda(job), "gpu_clock a gpu_stop a 0");
  CHECK(job.profile().problems.empty());
}

TEST_CASE("a forked child leaves its parent's events alone") {
  Job job;
  job.play(cuda() + may_fork,
           "gpu_scope a 0 { cuda work 0 1 } fork { gpu_scope a 0 { } gpu_flush cuda events 0 } "
           "cuda finish 0");
  CHECK(job.outcome.out == "2 events\n");
  CHECK(job.value("a", Metric::gpu) == 1 * ms);
}

TEST_CASE("threads time on the device while snapshots and flushes read") {
  Job job;
  job.play(cuda() + "STAND_IN_RUNS_BY_ITSELF=1 REAL_CLOCK=1 TIMING_SNAPSHOT_SECONDS=0.001",
           "threads 4 { repeat 20 { repeat 100 { gpu_scope a 1 { } } gpu_flush } }");
  CHECK(job.value("a", Metric::gpu_calls) == 8000);
}

TEST_CASE("C and Fortran reach the device, and TIMING_DISABLE removes the calls") {
  Job job;
  job.launch(cuda() + "STAND_IN_RUNS_BY_ITSELF=1", "sources_gpu_c");
  for (const char* name : {"plain", "counted", "by id"}) CHECK(job.value(name, Metric::gpu) == ms);
#ifdef WITH_FORTRAN
  job.launch(cuda() + "STAND_IN_RUNS_BY_ITSELF=1", "sources_gpu_fortran");
  CHECK(job.value("default", Metric::gpu) == ms);
  CHECK(job.value("integer", Metric::gpu) == 8 * ms);
  CHECK(job.value("pointer", Metric::gpu) == ms);
#endif
  const Scratch quiet;
  const Outcome off = quiet.run("sources_gpu_disabled && TIMING_DISABLE=1 sources_gpu_c");
  CHECK(off.status == 0);
  CHECK(off.err.empty());
  CHECK(quiet.list().empty());
}

#ifdef TIMING_MPIEXEC
TEST_CASE("GPU time and memory go through the reduction") {
  Job job;
  // Open MPI's launcher puts its own folder, which may have a real driver, first on the path.
  job.launch("TIMING_GPU_MEMORY=1",
             mpiexec(2) + "env " + cuda() +
                 "sources_script_mpi "
                 "'gpu_scope a 0 { cuda work 0 2 rank 1 { cuda work 0 3 cuda megabytes 700 } } "
                 "cuda megabytes 10 cuda finish 0'");
  CHECK(job.value("a", Metric::gpu, 0) == 2 * ms);
  CHECK(job.value("a", Metric::gpu, 1) == 5 * ms);
  CHECK(job.fact(Fact::gpu_memory, 0) == 10 << 20);
  CHECK(job.fact(Fact::gpu_memory, 1) == 700 << 20);
}
#endif

TEST_CASE("GPU memory is unknown without a driver") {
  Job job;
  job.play(without_cuda(job) + "TIMING_GPU_MEMORY=1", "start a stop a");
  CHECK(job.fact(Fact::gpu_memory) == unknown);
  CHECK(count(job.outcome.err, "'GPU memory' could not be measured") == 1);
}

}  // namespace
}  // namespace timing::test
