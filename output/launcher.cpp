#include "output/launcher.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "libtiming/record/name_key.hpp"
#include "libtiming/record/settings.hpp"

namespace timing::output {
namespace {

using record::text_setting;

/// Hydra puts no job id in the environment, but every host's proxy is told where mpiexec listens.
std::string hydra_job() {
  const std::string_view socket = text_setting("PMI_FD");
  ucred proxy{};
  socklen_t size = sizeof proxy;
  if (socket.empty() ||
      getsockopt(std::atoi(socket.data()), SOL_SOCKET, SO_PEERCRED, &proxy, &size) != 0) {
    return {};
  }
  std::ifstream arguments(fmt::format("/proc/{}/cmdline", proxy.pid));
  std::string job;
  for (std::string word, previous; std::getline(arguments, word, '\0'); previous = word) {
    if (previous == "--control-port" || previous == "--pgid") job += word + ' ';
  }
  return job;
}

Launcher identify() {
  std::string job = hydra_job();
  const bool has_name_service = !job.empty() || !text_setting("OMPI_COMM_WORLD_SIZE").empty();
  // Under mpiexec, Slurm's step is that of the launcher's daemons, which some hosts lack.
  const auto add = [&](std::initializer_list<const char*> variables) {
    for (const char* variable : variables) job += fmt::format("{} ", text_setting(variable));
  };
  add({"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "PMIX_NAMESPACE",
       "OMPI_MCA_orte_precondition_transports"});
  if (!has_name_service) add({"SLURM_STEP_ID", "PALS_APID", "ALPS_APP_ID", "FLUX_JOB_ID"});
  if (job.find_first_not_of(' ') == std::string::npos) job = std::to_string(getppid());
  return {fmt::format("{:012x}", record::NameKey(job).hash() >> 16U), has_name_service};
}

/// MPI_Finalize closes the socket to the launcher.
[[gnu::constructor]] void identify_early() { launcher(); }

}  // namespace

const Launcher& launcher() {
  static const Launcher& instance = *new Launcher(identify());
  return instance;
}

}  // namespace timing::output
