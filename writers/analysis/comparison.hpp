// Several runs side by side: which timer of one is which of another, and what can be compared.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::analysis {

struct Run {
  std::string label;  ///< What the user called it.
  std::shared_ptr<const Result> result;
};

/// The timers, or the paths, of all the runs as one Shape.
struct Alignment : Shape {
  /// For each run, its own row for each of the Shape's, or no_index.
  std::vector<std::vector<Index>> rows;
};

class Comparison {
 public:
  explicit Comparison(std::vector<Run> runs);

  std::size_t size() const { return runs_.size(); }
  const std::string& label(std::size_t run) const { return runs_[run].label; }
  const Result& result(std::size_t run) const { return *runs_[run].result; }
  const Profile& whole(std::size_t run) const { return result(run).profile(); }
  /// The values to compare: rank 0's alone, if another run has no others.
  const Profile& values(std::size_t run) const { return *values_[run]; }
  /// Whether every run's values are those of rank 0, though some had more ranks.
  bool rank_zero_only() const { return rank_zero_only_; }
  /// Whether any of the runs is a log.
  bool has_log() const;
  /// False for the logs of QE and CP2K, which print a choice of timers.
  bool lists_every_timer(std::size_t run) const;
  bool all_have_self_time() const;
  /// Elapsed time; or if any run is a log, which has no time before its first timer, the longest.
  double run_ns(std::size_t run) const;
  /// Why that is not the time of a whole run, such as "is unfinished"; empty if it is.
  std::string_view shortcoming(std::size_t run) const;

  /// Names are matched whole. One that a log has cut matches the only name that begins with it.
  const Alignment& timers() const { return timers_; }
  /// Whether that one of timers() is a cut name with which several others begin.
  bool is_ambiguous(Index timer) const { return ambiguous_.contains(timer); }
  /// Throws Error if a run has no call paths.
  Alignment paths() const;

  /// What the user should know about the comparison.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void choose_values();
  void align_timers();

  std::vector<Run> runs_;
  std::vector<std::shared_ptr<const Profile>> values_;
  bool rank_zero_only_ = false;
  Alignment timers_;
  std::set<Index> ambiguous_;
  std::vector<std::string> notes_;
};

}  // namespace timing::analysis
