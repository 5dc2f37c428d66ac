// What the rows of a profile stand for: timers, edges, paths and bins of steps.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace timing {

/// A row number in one of a Shape's lists.
using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

/// The timer that takes the calls beyond a limit.
inline constexpr std::string_view pooled_name = "(over limit)";

/// Where a timer stands in one rank's order of first use.
struct Use {
  std::int32_t rank = 0;
  Index position = 0;
  auto operator<=>(const Use&) const = default;
};

struct Timer {
  std::string name;    ///< Any bytes but NUL.
  std::string file{};  ///< Source file, where an adapter was given one.
  bool mpi_call = false;
  Use first{};  ///< On the lowest rank that has the timer.
  Use last{};   ///< On the highest; DBCSR breaks ties by it.
  bool operator==(const Timer&) const = default;
};

/// Outermost regions have no edge. A recursive edge's total adds up every level.
struct Edge {
  Index caller = 0;
  Index callee = 0;
  auto operator<=>(const Edge&) const = default;
};

/// A node of the call tree. A parent always stands before its children. Trees can be 100,000 deep:
/// walk them with a loop.
struct Path {
  Index parent = no_index;  ///< no_index for an outermost region.
  Index timer = 0;
  auto operator<=>(const Path&) const = default;
};

/// Consecutive time steps of one timer, or of the run. Its `calls` are the steps that a rank
/// finished in the bin, and its `total` is the time in them.
struct StepBin {
  Index timer = no_index;  ///< no_index for the run.
  Index bin = 0;           ///< See step_bins.hpp.
  auto operator<=>(const StepBin&) const = default;
};

struct Shape {
  std::vector<Timer> timers;  ///< In order of first use, lowest rank first.
  std::vector<Edge> edges;
  std::vector<Path> paths;
  std::vector<StepBin> steps;

  /// Takes time in proportion to the number of timers.
  std::optional<Index> find_timer(std::string_view name) const;
  /// Outermost first.
  std::vector<std::string_view> names_along(Index path) const;

  bool operator==(const Shape&) const = default;
};

}  // namespace timing
