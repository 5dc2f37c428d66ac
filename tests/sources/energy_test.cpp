#include "tests/sources/job.hpp"

namespace timing::test {
namespace {

/// A node with one package. Only "read" and the end take a sample.
struct Machine : Job {
  Machine() { add_zone("intel-rapl:0", "package-0", 1000); }

  void add_zone(const std::string& zone, const std::string& name, int start_uj) const {
    const std::string folder = "sys/class/powercap/" + zone;
    write(folder + "/name", name + "\n");
    write(folder + "/energy_uj", std::to_string(start_uj) + "\n");
    write(folder + "/max_energy_range_uj", "100000000\n");
  }

  static std::string set(int microjoules, const std::string& zone = "intel-rapl:0") {
    return " write sys/class/powercap/" + zone + "/energy_uj " + std::to_string(microjoules) + " ";
  }

  const std::string settings =
      with_stand_in("nvml") + "TIMING_SYSFS=sys TIMING_ENERGY=1 TIMING_ENERGY_SECONDS=60 ";
};

TEST_CASE_FIXTURE(Machine, "regions and edges get the energy of their time, across a wrap") {
  play(settings, "start main advance 1" + set(10'001'000) + "read start solve advance 1" +
                     set(90'001'000) + "read start halo advance 1 stop halo advance 3 stop solve" +
                     set(30'001'000) + "read stop main advance 1" + set(35'001'000));
  CHECK(fact(Fact::energy) == 135'000'000);
  CHECK(value("main", Metric::energy) == 130'000'000);
  CHECK(value("main", Metric::energy_self) == 10'000'000);
  CHECK(value("solve", Metric::energy) == 120'000'000);
  CHECK(value("solve", Metric::energy_self) == 110'000'000);
  CHECK(value("halo", Metric::energy) == 10'000'000);
  CHECK(edge("main", "solve", Metric::energy) == 120'000'000);
  CHECK(edge("solve", "halo", Metric::energy) == 10'000'000);
  CHECK(contains(table(), "Energy to solution 135 J"));
  CHECK(contains(table("--style dbcsr"), "E N E R G Y"));
  CHECK(contains(table("--style dbcsr"), "0.110    0.110    0.120    0.120"));
}

TEST_CASE_FIXTURE(Machine, "threads split the energy, and a recursion counts it once") {
  play(settings, "start r start r advance 1" + set(1100) +
                     "read threads 1 { start worker advance 1 stop worker } stop r stop r" +
                     set(1700));
  CHECK(value("r", Metric::energy) == 400);
  CHECK(value("r", Metric::energy_self) == 400);
  CHECK(value("worker", Metric::energy) == 300);
}

TEST_CASE_FIXTURE(Machine, "after a reset a region has only the energy since") {
  play(settings,
       "start a advance 5 stop a" + set(1500) + "read reset start a advance 1 stop a" + set(1700));
  CHECK(value("a", Metric::energy) == 200);
  CHECK(fact(Fact::energy) == 700);
}

TEST_CASE_FIXTURE(Machine, "packages, memory and GPUs add up, and what they contain does not") {
  std::string script = "start a advance 1 write gpu_a 5007" + set(1001);
  int rise = 1;
  for (const auto& [zone, name] : {std::pair{"intel-rapl:1", "package-1"},
                                   {"intel-rapl:0:1", "dram"},
                                   {"intel-rapl:0:0", "core"},
                                   {"intel-rapl:2", "psys"},
                                   {"intel-rapl-mmio:0", "package-0"}}) {
    add_zone(zone, name, 0);
    script += set(rise *= 10, zone);
  }
  write("gpu_a", "5000");
  script += "write sys/cray/pm_counters/energy 43 stop a";
  write("sys/cray/pm_counters/energy", "40 J 1672531200000000 us\n");
  SUBCASE("by name") {
    play(settings + "STAND_IN_GPUS=a TIMING_ENERGY=rapl,nvml", script);
    CHECK(fact(Fact::energy) == 7111);
  }
  SUBCASE("Cray's counter covers them all") {
    play(settings + "STAND_IN_GPUS=a", script);
    CHECK(fact(Fact::energy) == 3'000'000);
  }
  CHECK(profile().problems.empty());
}

TEST_CASE_FIXTURE(Machine, "the background thread samples often enough to see each wrap") {
  play(settings + "TIMING_ENERGY_SECONDS=0.002 TIMING_SNAPSHOT_SECONDS=0.002",
       "start a advance 1" + set(60'001'000) + "await_energy 60000000" + set(20'001'000) +
           "await_energy 120000000" + set(1000) + "stop a");
  CHECK(fact(Fact::energy) == 200'000'000);
}

TEST_CASE_FIXTURE(Machine, "a forked child takes no share, and does not end its parent's") {
  play(settings + may_fork,
       "start a advance 1 fork { start b" + set(1500) + "read stop b }" + set(1700) + "stop a");
  CHECK(value("a", Metric::energy) == 700);
}

TEST_CASE_FIXTURE(Machine, "processes that come, go and die share each counter once") {
  write("gpu_a", "0");
  write("gpu_b", "0");
  const std::string first = "start a" + set(1100) + "write 1 - await 2" + set(1501) +
                            "write gpu_a 4 write gpu_b 7 write 3 - await 4" + set(2501) + "stop a";
  launch(settings + "STAND_IN_GPUS=a",
         "sources_script 'start killed die'\n"
         "sources_script '" +
             first +
             "' &\n"
             "STAND_IN_GPUS=ab TIMING_OUTPUT=second.h5 "
             "sources_script 'await 1 start a write 2 - await 3 stop a'\n"
             "touch 4; wait $!");
  CHECK(fact(Fact::energy) == 100 + 200 + 1000 + 2000);
  load("second.h5");
  CHECK(fact(Fact::energy) == 201 + 2000 + 7000);
}

TEST_CASE_FIXTURE(Machine, "a member that is killed stops taking a share") {
  launch(settings, "sources_script 'start a write 1 - await 2" + set(1900) +
                       "stop a' &\n"
                       "sources_script 'await 1 start killed die'; touch 2; wait $!");
  CHECK(fact(Fact::energy) == 900);
}

#ifdef TIMING_MPIEXEC
TEST_CASE_FIXTURE(Machine, "two ranks on a node share it, until one waits in MPI_Finalize") {
  // The timeline appears once rank 0 has left.
  play_on(2, "TIMING_SYSFS=sys TIMING_ENERGY=rapl TIMING_ENERGY_SECONDS=60 TIMING_TIMELINE=left",
          "start a advance 1 rank 1 { write joined - await left" + set(9000) +
              "} rank 0 { await joined" + set(3000) + "} stop a");
  CHECK(value("a", Metric::energy, 0) == 1000);
  CHECK(value("a", Metric::energy, 1) == 7000);
  CHECK(profile().summarize(Fact::energy).sum == 8000);
}
#endif

TEST_CASE_FIXTURE(Machine, "energy that cannot be read is unknown, and that is said once") {
  std::string said = "no readable RAPL, Cray or NVML counter";
  std::string more;
  SUBCASE("no counters") { more = "TIMING_SYSFS=nowhere"; }
  SUBCASE("an unreadable counter") {
    write("sys/class/powercap/intel-rapl:0/energy_uj", "");
    said = "intel-rapl:0/energy_uj, so it is left out";
  }
  SUBCASE("not the kind that was named") {
    more = "TIMING_ENERGY=nvml";
    said = "no readable nvml counter";
  }
  play(settings + more, "start a advance 1 stop a");
  CHECK(fact(Fact::energy) == unknown);
  CHECK(value("a", Metric::energy) == unknown);
  CHECK(count(outcome.err, said) == 1);
  CHECK_FALSE(contains(table(), "Energy to solution"));
}

TEST_CASE_FIXTURE(Machine, "energy is not read unless it is asked for") {
  play("TIMING_SYSFS=sys", "start a" + set(2000) + "stop a");
  CHECK(fact(Fact::energy) == unknown);
  CHECK(profile().problems.empty());
}

}  // namespace
}  // namespace timing::test
