// What a reader must know before trusting the rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "writers/text/view.hpp"

namespace timing::text {

/// One line, without its end, that begins "PARTIAL"; empty for a complete run.
std::string partial_notice(const Profile& run);

/// The rows that were still open at the end, and the timers that a recorded problem names.
class Flags {
 public:
  explicit Flags(const View& view);

  bool open_timer(Index timer) const { return open_timers_[timer]; }
  bool open_path(Index path) const { return path < open_paths_.size() && open_paths_[path]; }
  bool troubled(Index timer) const { return troubled_[timer]; }
  /// Of the problems that name a timer, such as "unmatched stop".
  const std::string& kinds() const { return kinds_; }

 private:
  std::vector<bool> open_timers_;
  std::vector<bool> open_paths_;
  std::vector<bool> troubled_;
  std::string kinds_;
};

/// "<lead>: a, b and 3 more" as a line, or nothing if there are no timers.
std::string listing(const View& view, std::string_view lead, const std::vector<Index>& timers);

/// For the styles whose rows have no room for a flag: all cautions, each as a line after `indent`.
std::string cautions(const View& view, std::string_view indent);

}  // namespace timing::text
