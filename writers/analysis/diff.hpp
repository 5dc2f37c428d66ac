// What changed between baseline runs and a new one, and whether that fails a gate.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "writers/analysis/comparison.hpp"

namespace timing::analysis {

struct DiffOptions {
  bool by_path = false;
  bool mean = false;  ///< The mean over all ranks, in place of the maximum.
};

struct Change {
  double before = not_known;  ///< The mean of the baselines that have the value.
  double spread = 0;          ///< Their sample deviation.
  double after = not_known;

  double difference() const { return after - before; }
  double relative() const;
};

enum class Presence : std::uint8_t {
  both,
  added,
  vanished,
  unlisted_before,  ///< Not in an old log, which may have left it out.
  unlisted_after,
  ambiguous,  ///< A name that a log has cut, and that fits several timers.
};

struct DiffRow {
  Index row = 0;  ///< A timer or a path of the Diff's shape.
  Presence presence = Presence::both;
  Change total;
  Change self;
  Change calls;
  /// The change in self time, or in total time if a run has no self times. An added or vanished
  /// timer changes by all of its time.
  double effect_ns = not_known;
};

struct MetadataChange {
  std::string key;
  std::optional<std::string> before;
  std::optional<std::string> after;
  bool operator==(const MetadataChange&) const = default;
};

struct Diff {
  DiffOptions options;
  Shape shape;
  Change run;
  std::vector<DiffRow> rows;  ///< Largest effect first, in either direction.
  /// Against the last baseline, with the number of ranks; not the start time and job id.
  std::vector<MetadataChange> metadata;

  const Timer& timer_of(const DiffRow& row) const {
    return shape.timers[options.by_path ? shape.paths[row.row].timer : row.row];
  }
};

/// The last run is the new one, and all before it are baselines.
Diff diff(const Comparison& runs, const DiffOptions& options);

struct Gate {
  double growth = 0.1;        ///< The growth of a total time that is allowed.
  double least_share = 0.01;  ///< Timers under this share of the run are ignored.
};

struct Regression {
  std::optional<DiffRow> row;  ///< Nothing for the whole run.
  Change time;
  double limit_ns = 0;
};

/// Throws Error if the runs cannot be judged: one has a shortcoming, or they share no timer.
std::vector<Regression> regressions(const Comparison& runs, const Diff& diff, const Gate& gate);

}  // namespace timing::analysis
