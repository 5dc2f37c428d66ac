#include "tests/adapters/replay.hpp"

#ifdef HAVE_REPLAY
using namespace timing::test;

TEST_CASE("QE: clocks print as in QE, and mytime holds them") {
  const Job job;
  CHECK('\n' + job.replay("qe", R"(
init 1
start PWSCF
start electrons
advance 60 3599
start a label of 12 and more
advance 1 2
stop a label of 1234
print electrons
print electrons
print a label of 1X
print unknown
gstart h_psi
gstart h_psi
advance 0.5 0.25
gstop h_psi
mytime
stop electrons
get electrons
get a label of 12
get unknown
print
)")
                   .out ==
        R"(
     electrons    :     61.00s CPU   3601.00s WALL (       1 calls)
     electrons    :     61.00s CPU   3601.00s WALL (       1 calls)
     a label of 1 :      1.00s CPU      2.00s WALL (       1 calls)
[PWSCF       ] 0  61.503601.25
[electrons   ] 0  61.503601.25
[a label of 1] 1   1.00   2.00
[h_psi       ] 1   0.50   0.25
get electrons = 3601.250
get a label of 12 = -1.000
get unknown = -1.000

     PWSCF        :   1m 1.50s CPU      1h 0m WALL

     electrons    :     61.50s CPU   3601.25s WALL (       1 calls)
     a label of 1 :      1.00s CPU      2.00s WALL (       1 calls)
     h_psi        :      0.50s CPU      0.25s WALL (       1 calls)
                                        0.00s GPU  (       1 calls)
)");
}

TEST_CASE("QE: a second start is ignored, clocks overlap, and stray stops warn") {
  const Job job;
  CHECK('\n' + job.replay("qe", R"(
init 1
start PWSCF
start a
advance 1
start b
start a
advance 1
stop a
advance 3
stop a
stop b
stop never_started_at_all
gstop nope
print a
print b
)")
                   .out ==
        R"(
stop_clock: clock #  2 for            a not running
stop_clock: no clock for never_starte found !
stop_clock_gpu: no clock for         nope found !
     a            :      2.00s CPU      2.00s WALL (       1 calls)
     b            :      4.00s CPU      4.00s WALL (       1 calls)
)");
}

TEST_CASE("QE: init_clocks clears all, and with go false only the first clock runs") {
  const Job job;
  CHECK('\n' + job.replay("qe", R"(
init 1
start old
advance 9
stop old
init 0
start PWSCF
start other
advance 1 2
stop PWSCF
advance 1 2
get PWSCF
get old
print
)")
                   .out ==
        R"(
get PWSCF = 4.000
get old = -1.000

     PWSCF        :      2.00s CPU      4.00s WALL

)");
  CHECK(job.folded() == "PWSCF 4000000000\n");
}

TEST_CASE("QE: there may be more than 128 clocks") {
  std::string script = "init 1\n";
  for (int clock = 1; clock <= 1000; ++clock) {
    const std::string label = "c" + std::to_string(clock) + '\n';
    script.append("start ").append(label).append("advance 1\nstop ").append(label);
  }
  const std::string out = Job().replay("qe", script + "stop c1000\nmytime\n").out;
  CHECK(out.starts_with("stop_clock: clock # 1000 for        c1000 not running\n"));
  CHECK(count(out, "] 1   1.00   1.00\n") == 1000);
  CHECK(contains(out, "[c1000       ]"));
}

TEST_CASE("QE: mytime has the same counts on the fast path") {
  std::string script = "init 1\nstart PWSCF\n";
  for (int call = 0; call < 500; ++call) script += "start h_psi\nstart h_psi\nstop h_psi   \n";
  const std::string out = Job().replay("qe", script + "mytime\n", 0, "REAL_CLOCK=1").out;
  CHECK(out.starts_with("[PWSCF       ] 0 "));
  CHECK(contains(out, "\n[h_psi       ] 500 "));
}

TEST_CASE("QE: settings choose plain seconds, and lines go to the program's own unit") {
  const Job job;
  const Outcome run =
      job.replay("qe", "init 1\nredirect log\nstart CP\nadvance 90 4000\nprint CP\n", 0,
                 "TIMING_QE_SECONDS=1");
  CHECK(run.out.empty());
  CHECK(job.read("log") == "     CP           :     90.00s CPU   4000.00s WALL\n\n");
}

#ifdef HAVE_OPENMP
TEST_CASE("QE: CPU time can be divided by the threads") {
  const Job job;
  const std::string script = "init 1\nstart CP\nadvance 8 2\nstop CP\nprint CP\n";
  const std::string line = "     CP           :      2.00s CPU      2.00s WALL\n\n";
  CHECK(job.replay("qe", script, 0, "OMP_NUM_THREADS=4 TIMING_QE_CPU_PER_THREAD=1").out == line);
  CHECK(job.summary("--style qe --cpu-per-thread").ends_with(line));
}
#endif

TEST_CASE("QE: one rank may print alone, and the ranks are reduced at the end") {
  const Job job;
  const Outcome run = job.replay("qe", R"(
init 1
start PWSCF
start halo
0 advance 1.25
1 advance 5
stop halo
1 print halo
stop PWSCF
)",
                                 2);
  CHECK(run.out == "     halo         :      5.00s CPU      5.00s WALL (       1 calls)\n");
  CHECK_FALSE(contains(run.err, "each rank saves"));
  CHECK(contains(job.summary("--style qe --stat min"),
                 "     halo         :      1.25s CPU      1.25s WALL (       1 calls)\n"));
}

TEST_CASE("QE: the trace has QE's form and depth") {
  const Outcome run = Job().replay("qe", "depth 0\ninit 1\nstart a\nstart b\nstop b\nstop a\n", 0,
                                   "TIMING_TRACE=1");
  CHECK(contains(run.out + run.err, "  0 depth= 0 start_clock a\n  0 depth= 0 stop_clock a\n"));
}
#endif
