// bench_scale_simulated RANKS PATHS equal|differing FILE
//
// Computation counts at the speed of this machine, and messages at that of cluster.xml. The
// writer is a real process, and waiting for it takes no simulated time.
#include <smpi/smpi.h>

#include <cstdlib>
#include <simgrid/s4u.hpp>

#include "benchmarks/scale/scale.hpp"

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  simgrid::s4u::Engine engine(&count, words);
  if (count != 5) return 2;
  SMPI_init();
  for (const char* setting :
       {"smpi/host-speed:1Gf", "smpi/coll-selector:mpich", "network/model:CM02", "smpi/iprobe:2e-6",
        "contexts/stack-size:512"}) {
    simgrid::s4u::Engine::set_config(setting);
  }
  engine.load_platform(CLUSTER);
  const int ranks = std::atoi(words[1]);
  SMPI_app_instance_register("scale", nullptr, ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    const auto actor = simgrid::s4u::Actor::init(
        std::to_string(rank), engine.host_by_name("node" + std::to_string(rank)));
    actor->set_property("instance_id", "scale");
    actor->set_property("rank", std::to_string(rank));
    actor->start([=] { timing::bench::run_at_scale(std::atoi(words[2]), words[3], words[4]); });
  }
  engine.run();
  SMPI_finalize();
}
