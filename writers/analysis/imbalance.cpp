#include "writers/analysis/imbalance.hpp"

#include <array>
#include <span>
#include <string>
#include <utility>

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

bool has_word(std::string_view name, std::span<const std::string_view> marks) {
  const std::string words = delimited_words(name);
  return std::any_of(marks.begin(), marks.end(),
                     [&](std::string_view mark) { return words.find(mark) != std::string::npos; });
}

/// The form of a timer's spread over ranks, by which waiting can be told from the work it mirrors.
struct Spread {
  Spread(const Profile& profile, const Imbalance& with_timer)
      : timer(with_timer),
        everywhere(timer.time.ranks == ranks_covered(profile)),
        range(timer.time.max - (everywhere ? timer.time.min : 0)) {
    static constexpr auto marks = std::to_array<std::string_view>(
        {"_halo", "_ghost", "_exchange_", "_exch_", "_comm_", "_communicat", "_mpi_", "_send",
         "_recv", "_sync", "_gather", "_scatter_", "_reduce_", "_broadcast_"});
    communicates = has_word(profile.timers[timer.timer].name, marks);
  }

  /// Near 1 if few ranks are high, and near 0 if few are low.
  double skew() const { return timer.cost_ns() / range; }
  /// How much of the time even the quickest rank has.
  double floor() const { return std::max(timer.time.min / timer.time.max, 0.05); }

  Imbalance timer;
  bool everywhere;
  double range;
  bool communicates = false;  ///< By its name.
};

bool mirrors(const Spread& wait, const Spread& work) {
  const double size = wait.range / work.range;
  if (!wait.everywhere || !(size >= 0.02 && size <= 2)) return false;
  const Summary& time = wait.timer.time;
  const bool opposed = time.min_rank == work.timer.time.max_rank ||
                       (work.everywhere && time.max_rank == work.timer.time.min_rank);
  if (!wait.communicates) return opposed && wait.floor() <= 0.5;
  // Among many slow ranks, noise decides which is the slowest and which waits least.
  return opposed || (size >= 0.5 && std::abs(wait.skew() + work.skew() - 1) < 0.1);
}

/// The numbers alone cannot prove which of two mirrored timers waits; this is the likelier way.
bool waits_for(const Spread& wait, const Spread& work) {
  if (wait.timer.timer == work.timer.timer || !mirrors(wait, work)) return false;
  if (wait.communicates != work.communicates) return wait.communicates;
  if (!work.everywhere) return true;
  // Few slow ranks are more common than few quick ones.
  if (std::abs(work.skew() - wait.skew()) > 0.2) return work.skew() > wait.skew();
  // The last rank to arrive hardly waits, and work comes before the wait for it.
  return std::pair(wait.floor(), work.timer.timer) < std::pair(work.floor(), wait.timer.timer);
}

/// Where MPI calls are not timed, their waiting is in the self time of the regions around them.
void mark_mirrors(std::vector<Imbalance>& costliest_first, const Profile& profile) {
  constexpr std::size_t considered = 64;
  std::vector<Spread> causes;
  for (const Imbalance& timer : costliest_first) {
    if (timer.role == Role::work && timer.cost_ns() > 0) causes.emplace_back(profile, timer);
    if (causes.size() == considered) break;
  }
  const double noise_ns = 0.01 * run_ns(profile);
  for (Imbalance& timer : costliest_first) {
    if (timer.role != Role::work || !(timer.time.max > noise_ns) || !(timer.cost_ns() > 0))
      continue;
    const Spread spread(profile, timer);
    if (std::any_of(causes.begin(), causes.end(),
                    [&](const Spread& cause) { return waits_for(spread, cause); })) {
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
  return has_word(timer.name, marks);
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
  if (!run_efficiency(profile)) mark_mirrors(all, profile);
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
