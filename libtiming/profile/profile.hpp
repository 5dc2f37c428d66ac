// The values that pass between the parts. A RankProfile is what one rank measured. Any number of
// them merge into a Reduction (reduction.hpp), which finishes as a Profile.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "libtiming/profile/shape.hpp"
#include "libtiming/profile/statistics.hpp"
#include "libtiming/profile/table.hpp"

namespace timing {

/// The most ranks that a profile may claim.
inline constexpr std::int32_t max_ranks = 1 << 24;

using Metadata = std::map<std::string, std::string, std::less<>>;

/// The metadata that libtiming sets. All other keys are the user's.
namespace key {
inline constexpr const char* program = "program";
inline constexpr const char* start_time = "start_time";  ///< 2027-01-31T09:30:00Z
inline constexpr const char* mpi_library = "mpi_library";
inline constexpr const char* job_id = "job_id";
inline constexpr const char* omp_threads = "omp_threads";
inline constexpr const char* clock = "clock";
inline constexpr const char* version = "libtiming_version";
inline constexpr const char* imported_from = "imported_from";      ///< qe, dbcsr or drhook
inline constexpr const char* program_version = "program_version";  ///< Only of a log.
inline constexpr const char* ranks_unknown = "ranks_unknown";      ///< Only of a log.
}  // namespace key

struct RankInfo {
  std::int32_t rank = 0;
  std::string host{};
  bool finished = true;  ///< False in a snapshot of a rank that was still running.
  std::array<std::int64_t, facts.size()> values = all_unknown();

  std::int64_t operator[](Fact fact) const { return values[index_of(fact)]; }
  std::int64_t& operator[](Fact fact) { return values[index_of(fact)]; }
  bool operator==(const RankInfo&) const = default;

  static constexpr std::array<std::int64_t, facts.size()> all_unknown() {
    std::array<std::int64_t, facts.size()> values{};
    values.fill(unknown);
    return values;
  }
};

/// The innermost region that a thread had open when it was read, or when it ended.
struct OpenRegion {
  std::int32_t rank = 0;
  std::int32_t thread = 0;
  Index path = 0;
  std::int64_t open_ns = 0;  ///< Since that region was entered.
  auto operator<=>(const OpenRegion&) const = default;
};

/// Problems with the same kind, name and detail are counted together.
struct Problem {
  std::string kind;
  std::string name{};
  std::string detail{};  ///< For an unmatched stop, the region that was innermost.
  std::int64_t count = 1;
  std::int32_t first_rank = 0;
  std::int32_t ranks = 1;
  auto operator<=>(const Problem&) const = default;
};

namespace problem {
inline constexpr const char* unmatched_stop = "unmatched_stop";
inline constexpr const char* limit = "limit";              ///< `name` says which limit.
inline constexpr const char* unknown_id = "unknown_id";    ///< Not from timing_register.
inline constexpr const char* bad_setting = "bad_setting";  ///< `detail` is the ignored value.
inline constexpr const char* source_missing = "source_missing";
inline constexpr const char* local_only = "local_only";  ///< One rank's data, from after finalize.
}  // namespace problem

/// A Shape, a Table for each of its lists, and what is known of the run.
template <class Cell>
struct BasicProfile : Shape {
  std::int32_t ranks = 1;           ///< In the job, whether or not their data is here.
  Metadata metadata;                ///< Where ranks disagree, the lowest rank's value.
  std::vector<RankInfo> rank_info;  ///< The ranks whose data is here, in ascending order.
  std::vector<OpenRegion> open;
  std::vector<Problem> problems;

  Table<Cell> timer_values;
  Table<Cell> edge_values;  ///< calls, total, and energy if measured.
  Table<Cell> path_values;  ///< calls, total, self, and what optional sources measured.
  Table<Cell> step_values;

  /// Gives each table as many rows as its list has.
  void fit_tables() {
    timer_values.resize(timers.size());
    edge_values.resize(edges.size());
    path_values.resize(paths.size());
    step_values.resize(steps.size());
  }

  bool operator==(const BasicProfile&) const = default;
};

/// One thread's clock table.
struct ThreadRows {
  std::int32_t thread = 0;    ///< From 0, in order of first use.
  std::vector<Index> timers;  ///< Which timer each row of `values` is.
  Table<std::int64_t> values;
  bool operator==(const ThreadRows&) const = default;
};

/// Exact values of one rank, so `rank_info` has one entry. The metrics `threads` and `thread_sum`
/// and the list `threads` are there only if more than one thread timed something.
struct RankProfile : BasicProfile<std::int64_t> {
  RankProfile() { rank_info.resize(1); }

  std::vector<ThreadRows> threads;

  const RankInfo& info() const { return rank_info.front(); }
  RankInfo& info() { return rank_info.front(); }
  /// Sets the rank everywhere that it is named, and each timer's Use from its position.
  void place(std::int32_t rank, std::int32_t of_ranks);

  bool operator==(const RankProfile&) const = default;
};

/// Statistics over ranks.
struct Profile : BasicProfile<Summary> {
  /// The ranks with no entry in `rank_info`; none for a log that never lists all ranks.
  std::vector<std::int32_t> missing_ranks() const;
  /// Every rank is here and had finished.
  bool complete() const;
  /// Null if the rank is missing.
  const RankInfo* find_rank(std::int32_t rank) const;
  Summary summarize(Fact fact) const;
  /// Whether over 2% of the timer's CPU time is an estimate.
  bool cpu_is_estimated(Index timer) const;

  bool operator==(const Profile&) const = default;
};

}  // namespace timing
