#include "tests/annotations/job.hpp"
#include "writers/analysis/efficiency.hpp"

using namespace timing;
using namespace timing::test;

TEST_CASE("each call counts once, with its bytes, from every binding") {
  std::vector<std::string> bindings{"c"};
#ifdef HAVE_FORTRAN
  bindings.insert(bindings.end(), {"header", "module", "f08"});
#endif
  for (const std::string& binding : bindings) {
    CAPTURE(binding);
    const Job job(mpiexec(2) + "calls_from_" + binding);
    CHECK(job.paths({Metric::calls, Metric::size}) == R"(
MPI_Allgather 2 96
MPI_Allreduce 2 32
MPI_Barrier 2
MPI_File_close 2
MPI_File_open 2
MPI_File_read_at 2 48
MPI_File_write_at 2 80
MPI_Gatherv 2 48
MPI_Ibcast 2 56
MPI_Isend 2 24
MPI_Put 2 64
MPI_Recv 2 24
MPI_Send 2 0
MPI_Sendrecv 2 80
MPI_Wait 2
MPI_Waitall 2
MPI_Win_create 2
MPI_Win_fence 4
MPI_Win_free 2
)");
    CHECK(job.scratch.read("data1").size() == 40);
    for (const Timer& timer : job.profile().timers) CHECK(timer.mpi_call);
  }
}

TEST_CASE("bytes follow datatypes, roots and topologies, and libtiming's traffic is left out") {
  CHECK(Job(mpiexec(2) + "calls_from_c shapes").paths({Metric::calls, Metric::size}) == R"(
MPI_Alltoallw 2 19
MPI_Barrier 2
MPI_Bcast 4 104
MPI_Cart_create 4
MPI_Comm_free 6
MPI_Gather 2 56
MPI_Intercomm_create 2
MPI_Neighbor_allgather 2 80
MPI_Neighbor_allgatherv 2 12
MPI_Neighbor_alltoall 2 40
MPI_Neighbor_alltoallw 2 48
MPI_Scatter 2 36
)");
}

TEST_CASE("a call that fails gives its own error, once, and has no bytes") {
  const Job job(mpiexec(2) + "calls_from_c errors");
  CHECK(job.paths({Metric::calls}) == "\nMPI_Barrier 2\nMPI_Send 4\nMPI_Ssend 2\n");
  CHECK(contains(job.paths({Metric::calls, Metric::size}), "\nMPI_Send 4\n"));
}

TEST_CASE("threads call MPI side by side") {
  CHECK(Job(mpiexec(2) + "calls_from_c threads").paths({Metric::calls, Metric::size}) ==
        "\nthread 8\nthread > MPI_Sendrecv_replace 160 1280\n");
}

#ifdef HAVE_FORTRAN
TEST_CASE("Fortran calls from a plug-in reach the libraries that it has brought") {
  CHECK(Job(mpiexec(2) + "calls_from_c plug_in '" PLUG_IN "'").paths() == "\nMPI_Barrier 4\n");
}
#endif

TEST_CASE("with timing switched off the calls still work") {
  const Scratch scratch;
  CHECK(scratch.run("TIMING_DISABLE=1 " + mpiexec(2) + "calls_from_c").status == 0);
  CHECK(scratch.list() == std::vector<std::string>{"data0", "data1"});
}

TEST_CASE("a planted imbalance gives the efficiencies worked out by hand") {
  // Rank 2 works 9 s and the others 1 s. After a barrier, all communicate for 1 s.
  const Job job(mpiexec(4) + "calls_imbalance slow_rank");
  CHECK(job.paths({Metric::calls, Metric::mpi, Metric::useful}) == R"(
step 4 28 12
step > MPI_Barrier 4 24 0
step > MPI_Probe 4 4 0
step > work 4 0 12
)");
  CHECK(job.value("MPI_Barrier", Metric::total).max == 8 * second_ns);
  CHECK(job.value("MPI_Barrier", Metric::total).min_rank == 2);
  for (const auto& found : {analysis::run_efficiency(job.profile()),
                            analysis::region_efficiency(job.profile(), job.timer("step"))}) {
    const analysis::Efficiency efficiency = found.value_or(analysis::Efficiency{});
    CHECK(efficiency.elapsed_ns == 10 * second_ns);
    CHECK(efficiency.load_balance() == doctest::Approx(3.0 / 9));
    CHECK(efficiency.communication() == doctest::Approx(9.0 / 10));
    CHECK(efficiency.parallel() == doctest::Approx(3.0 / 10));
  }
  const std::string report = job.scratch.run("timing-summary result.h5 | tr -s ' \n' ' '").out;
  CHECK(contains(report, "33.3% 90.0% 30.0%"));
  CHECK(contains(report, "The other ranks wait for rank 2"));
  CHECK(contains(report, "It is slow in 'work'"));
}

TEST_CASE("MPI time within a recursion counts once") {
  const Job job(mpiexec(1) + "calls_imbalance recursion");
  CHECK(job.value("recurse", Metric::mpi).sum == 8 * second_ns);
  CHECK(job.value("recurse", Metric::useful).sum == 4 * second_ns);
  CHECK(job.profile().summarize(Fact::mpi).sum == 8 * second_ns);
}

TEST_CASE("a rank's MPI time is its main thread's, unless that makes no call") {
  const Job both(mpiexec(1) + "calls_imbalance main_thread");
  CHECK(both.profile().summarize(Fact::mpi).sum == 2 * second_ns);
  CHECK(both.profile().summarize(Fact::useful).sum == 6 * second_ns);
  const Job other(mpiexec(1) + "calls_imbalance other_thread");
  CHECK(other.profile().summarize(Fact::mpi).sum == 5 * second_ns);
  CHECK(other.profile().summarize(Fact::useful).sum == 1 * second_ns);
}

TEST_CASE("a rank's MPI time includes the calls in timer environments and before a reset") {
  const Job job(mpiexec(1) + "calls_imbalance trees");
  CHECK(job.profile().summarize(Fact::mpi).sum == 21 * second_ns);
  CHECK(job.profile().summarize(Fact::useful).sum == 2 * second_ns);
}
