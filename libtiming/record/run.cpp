#include "libtiming/record/run.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <ctime>

#include "libtiming/record/held_signal.hpp"
#include "libtiming/record/limits.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/clock.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

std::int32_t integer_setting(const char* variable) {
  const std::string_view text = text_setting(variable);
  std::int32_t value = -1;
  std::from_chars(text.begin(), text.end(), value);
  return value;
}

bool has_mpi_library() { return dlsym(RTLD_DEFAULT, "PMPI_Init") != nullptr; }

std::string start_time() {
  const std::int64_t elapsed_ns = clock::scale().ns(clock::now() - clock::origin());
  const std::time_t seconds = (clock::calendar_ns() - elapsed_ns) / 1'000'000'000;
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &parts));
  return text.data();
}

Metadata standard_metadata() {
  Metadata metadata{{key::program, program_invocation_short_name},
                    {key::start_time, start_time()},
                    {key::version, TIMING_VERSION}};
  for (const char* variable : {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "FLUX_JOB_ID"}) {
    const std::string_view id = text_setting(variable);
    if (!id.empty()) metadata.emplace(key::job_id, id);
  }
  const std::int32_t threads = integer_setting("OMP_NUM_THREADS");
  if (threads > 0) metadata.emplace(key::omp_threads, std::to_string(threads));
  return metadata;
}

struct Run {
  std::atomic<Place> place = has_mpi_library() ? place_from_launcher() : Place();
  Metadata metadata = standard_metadata();
  std::vector<Problem> problems;
};

/// Never destroyed: threads and static destructors go on timing while the process exits.
Run& run() {
  static Run& instance = *new Run;
  return instance;
}

[[gnu::constructor]] void note_start() { run(); }

constinit std::mutex run_mutex;

}  // namespace

Place place_from_launcher() {
  struct Variables {
    const char* rank;
    const char* ranks;
  };
  // A batch script has SLURM_PROCID too, but only a task of srun has a step.
  for (const auto [rank, ranks] :
       {Variables{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        Variables{"PMI_RANK", "PMI_SIZE"}, Variables{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}) {
    const Place place{integer_setting(rank), integer_setting(ranks)};
    if (place.rank >= 0 && place.rank < place.ranks) return place;
  }
  return {};
}

Place place() { return run().place; }
void set_place(Place place) { run().place = place; }

std::unique_lock<std::mutex> lock_run() {
  [[maybe_unused]] static const int registered = pthread_atfork(
      [] { run_mutex.lock(); }, [] { run_mutex.unlock(); }, [] { run_mutex.unlock(); });
  return std::unique_lock(run_mutex);
}

bool run_lock_is_stuck() { return !lock_unless_stuck(run_mutex); }

void set_metadata(std::string_view key, std::string_view value) noexcept try {
  constexpr std::size_t max_keys = 4096;
  constexpr std::size_t max_value_bytes = 65'536;
  if (key.empty() || key == key::imported_from)
    return note_problem(problem::bad_setting, key, value);
  if (key.size() <= max_name_bytes && value.size() <= max_value_bytes) {
    const auto lock = lock_run();
    Metadata& metadata = run().metadata;
    if (metadata.size() < max_keys || metadata.contains(key)) {
      metadata[std::string(key)] = value;
      return;
    }
  }
  note_problem(problem::limit, "metadata");
} catch (const std::exception&) {
  note_problem(problem::limit, "memory");
}

void note_problem(std::string_view kind, std::string_view name, std::string_view detail) noexcept
    try {
  name = name.substr(0, max_name_bytes);
  detail = detail.substr(0, max_name_bytes);
  const auto lock = lock_run();
  auto& problems = run().problems;
  const auto count_again = [&] {
    for (Problem& known : problems) {
      if (known.name == name && known.detail == detail && known.kind == kind) {
        ++known.count;
        return true;
      }
    }
    return false;
  };
  if (count_again()) return;
  if (problems.size() >= max_problems) {
    name = pooled_name;
    detail = {};
    if (count_again()) return;
  }
  problems.push_back({std::string(kind), std::string(name), std::string(detail)});
} catch (const std::exception&) {
  // With no memory left there is nowhere to note it.
}

void describe_run(RankProfile& profile) {
  {
    const auto lock = lock_run();
    profile.metadata = run().metadata;
    profile.problems.insert(profile.problems.end(), run().problems.begin(), run().problems.end());
  }
  profile.metadata[key::clock] = clock::name();
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  profile.info().host = host.data();
  profile.info()[Fact::elapsed] = clock::scale().ns(clock::now() - clock::origin());
}

void print(int descriptor, std::string_view text) noexcept {
  const HeldSignal broken_pipe(SIGPIPE);
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t written = write(descriptor, rest.data(), rest.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0 && errno == EPIPE) broken_pipe.discard();
    if (written <= 0) break;
    rest.remove_prefix(written);
  }
}

void say(std::string_view message) noexcept try {
  print(STDERR_FILENO, "libtiming: " + std::string(message) + '\n');
} catch (const std::exception&) {
  // With no memory left there is nothing to say it with.
}

}  // namespace timing::record
