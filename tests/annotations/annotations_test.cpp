#include "tests/annotations/job.hpp"

using namespace timing;
using namespace timing::test;

#ifdef HAVE_NVTX_CLIENT
TEST_CASE("NVTX ranges become regions, and libtiming's own are not counted again") {
  for (const std::string outgoing : {"0", "1"}) {
    const Job job("TIMING_NVTX=" + outgoing +
                  " NVTX_INJECTION64_PATH='" TIMING_LIB_DIR "/libtiming_nvtx.so' nvtx_client");
    CHECK(job.outcome.out == "levels 0 1 1\n");
    CHECK(job.paths({Metric::calls, Metric::total}) == R"(
io:(unnamed) 1 5
outer 1 4
outer > aten::mm 2 2
outer > größe 1 1
outer > own 1 0
outer > solver:sweep 1 1
request 2 7
solver:sweep 0 2
)");
    CHECK(job.value("request", Metric::shortest).min == 3 * second_ns);
    CHECK(job.value("request", Metric::longest).max == 6 * second_ns);
    REQUIRE(job.profile().open.size() == 1);
    CHECK(job.profile().open[0].open_ns == 5 * second_ns);
    REQUIRE(job.profile().problems.size() == 1);
    CHECK(job.profile().problems[0].name == "nvtxRangePop");
  }
}
#endif

#ifdef HAVE_KOKKOS_CLIENT
TEST_CASE("Kokkos regions, kernels, copies and sections become regions") {
  const Job job("tool='" TIMING_LIB_DIR
                "/libtiming_kokkos.so'; KOKKOS_TOOLS_LIBS=$tool KOKKOS_PROFILE_LIBRARY=$tool "
                "kokkos_client");
  CHECK(contains(job.outcome.out, "sum 4950\n"));
  CHECK(job.paths({Metric::calls, Metric::size}) == R"(
Kokkos::deep_copy 1 400
scan 1
section 3
solve 3
solve > fill 3
solve > sum 3
)");
  CHECK(job.profile().problems.empty());
}
#endif

#ifdef HAVE_GPTL_CLIENT
TEST_CASE("a C program for GPTL gets GPTL's counts, its tables and a summary") {
  const Job job(mpiexec(2) + "gptl_client");
  CHECK(job.outcome.out ==
        "reset 0, ended 3, stray -1, open 0, unknown -1\ntotal 1\nstep 10\nrecurse 7\n");
  CHECK(job.value("total", Metric::calls).sum == 2);
  CHECK(job.value("step", Metric::calls).sum == 21);
  CHECK(job.value("sync", Metric::calls).sum == 2);
  CHECK(contains(job.scratch.read("timing.1"), "recurse"));
  CHECK_FALSE(contains(job.scratch.read("timing.1"), "PARTIAL"));
  CHECK(hdf5::open(job.scratch / "timing.summary.h5")->profile().timers == job.profile().timers);
}
#endif

TEST_CASE("GPTLreset clears every thread's timers, and takes no more memory each time") {
  const Job job("gptl_reset");
  CHECK(job.outcome.out == "1 2 0 0 1 2 flat\n");
  CHECK(job.value("7", Metric::calls).sum == 3);
  CHECK(job.profile().problems.empty());
}

#ifdef HAVE_GPTL_FORTRAN
TEST_CASE("a Fortran program for GPTL gets GPTL's counts") {
  const Job job(mpiexec(2) + "gptl_fortran");
  CHECK(job.outcome.out == "step 10\n");
  CHECK(job.paths() == "\ntotal 2\ntotal > step 20\n");
  CHECK(hdf5::open(job.scratch / "summary.h5")->profile().ranks == 2);
}
#endif
