#include "writers/analysis/imbalance.hpp"

#include <array>
#include <string>
#include <tuple>

#include "writers/analysis/efficiency.hpp"
#include "writers/analysis/run.hpp"

namespace timing::analysis {
namespace {

/// "haloWait" and "halo wait" become "_halo_wait_".
std::string delimited_words(std::string_view name) {
  std::string words = "_";
  bool after_lower = false;
  for (const char letter : name) {
    const bool upper = letter >= 'A' && letter <= 'Z';
    const bool lower = letter >= 'a' && letter <= 'z';
    if (upper && after_lower) words += '_';
    words += upper ? static_cast<char>(letter - 'A' + 'a') : lower ? letter : '_';
    after_lower = lower;
  }
  return words + '_';
}

/// How much of the timer's time even its quickest rank has. The last rank to reach a barrier leaves
/// it at once, so of two timers that mirror each other, waiting has the lower floor.
double floor_of(const Imbalance& timer, std::int32_t ranks) {
  if (timer.time.ranks < ranks) return 1;  // A collective wait has every rank in it.
  return std::max(timer.time.min / timer.time.max, 0.05);
}

bool waits_for(const Imbalance& wait, const Imbalance& work, std::int32_t ranks) {
  const auto range = [&](const Summary& time) {
    return time.max - (time.ranks < ranks ? 0 : time.min);
  };
  const bool opposed = wait.time.min_rank == work.time.max_rank ||
                       (work.time.ranks == ranks && wait.time.max_rank == work.time.min_rank);
  if (!opposed || wait.time.min_rank == no_rank) return false;
  if (floor_of(wait, ranks) > 0.5 || range(work.time) < 0.5 * range(wait.time)) return false;
  // Between equal floors, few slow ranks are likelier than few quick ones, and work comes first.
  return std::tuple(floor_of(wait, ranks), wait.cost_ns(), work.timer) <
         std::tuple(floor_of(work, ranks), work.cost_ns(), wait.timer);
}

/// Where MPI calls are not timed, their waiting is in the self time of the regions around them.
void mark_mirrors(std::vector<Imbalance>& costliest_first, std::int32_t ranks) {
  constexpr std::size_t considered = 64;
  std::vector<Imbalance> causes;
  for (const Imbalance& timer : costliest_first) {
    if (timer.role == Role::work && timer.cost_ns() > 0) causes.push_back(timer);
    if (causes.size() == considered) break;
  }
  for (Imbalance& timer : costliest_first) {
    if (timer.role != Role::work || !(timer.cost_ns() > 0)) continue;
    if (std::any_of(causes.begin(), causes.end(),
                    [&](const Imbalance& cause) { return waits_for(timer, cause, ranks); })) {
      timer.role = Role::probably_waiting;
    }
  }
}

}  // namespace

bool is_waiting(const Timer& timer) {
  if (timer.mpi_call || timer.name.starts_with("MPI_")) return true;
  // The mp_ names are the MPI wrappers of DBCSR, CP2K and QE.
  static constexpr auto marks = std::to_array<std::string_view>(
      {"_barrier_",    "_wait_",      "_waiting_",   "_waitall_",     "_waitany_",  "_allreduce_",
       "_alltoall_",   "_alltoallv_", "_allgather_", "_bcast_",       "_sendrecv_", "_mpi_recv_",
       "_mpi_reduce_", "_mp_sum_",    "_mp_sync_",   "_mp_max",       "_mp_min",    "_mp_comm_",
       "_mp_cart_",    "_mp_gather",  "_mp_scatter", "_mp_allgather", "_mp_irecv_", "_mp_isend_",
       "_mp_recv_",    "_mp_send_",   "_mp_probe_"});
  const std::string words = delimited_words(timer.name);
  return std::any_of(marks.begin(), marks.end(),
                     [&](std::string_view mark) { return words.find(mark) != std::string::npos; });
}

std::vector<Imbalance> imbalances(const Profile& profile) {
  const Metric metric = finest_time(profile);
  std::vector<Imbalance> all;
  all.reserve(profile.timers.size());
  for (Index timer = 0; timer < profile.timers.size(); ++timer) {
    const Summary& time = profile.timer_values.at(timer, metric);
    const Role role = is_waiting(profile.timers[timer]) ? Role::waiting : Role::work;
    // A log rounds the mean and the maximum separately.
    all.push_back({timer, role, time, std::min(mean_over_run(profile, time), time.max)});
  }
  sort_largest_first(all, [](const Imbalance& timer) { return timer.cost_ns(); });
  if (!run_efficiency(profile)) mark_mirrors(all, ranks_covered(profile));
  std::stable_partition(all.begin(), all.end(),
                        [](const Imbalance& timer) { return timer.role == Role::work; });
  return all;
}

std::optional<AwaitedRank> awaited_rank(const Profile& profile,
                                        const std::vector<Imbalance>& imbalances) {
  const auto run = run_efficiency(profile);
  if (!run) return std::nullopt;
  AwaitedRank awaited{run->useful.max_rank, run->useful.max - run->useful.mean(), std::nullopt};
  if (!(ratio(awaited.excess_ns, run->elapsed_ns) >= 0.02)) return std::nullopt;
  for (const Imbalance& region : imbalances) {
    if (region.role != Role::work || region.time.max_rank != awaited.rank) continue;
    if (region.cost_ns() >= 0.1 * awaited.excess_ns) awaited.region = region;
    break;
  }
  return awaited;
}

}  // namespace timing::analysis
