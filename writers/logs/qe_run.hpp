// The clocks that one run of Quantum ESPRESSO has printed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libtiming/profile/row_finder.hpp"
#include "writers/logs/runs.hpp"

namespace timing::logs {

struct QeClock {
  std::string label{};
  bool is_program = false;  ///< The first clock, which QE prints without a count of calls.
  std::int64_t cpu_ns = unknown;
  std::int64_t wall_ns = unknown;
  std::int64_t calls = unknown;
  std::int64_t gpu_ns = unknown;
  std::int64_t gpu_calls = unknown;
  std::uint64_t offset = 0;    ///< Of its last line.
  std::int64_t printings = 1;  ///< Not counting a row repeated under another heading.
};

/// The last printing of each label, in order of first printing.
class QeClocks {
 public:
  QeClock& update(const QeClock& clock);
  std::vector<QeClock>& all() { return clocks_; }
  const std::vector<QeClock>& all() const { return clocks_; }

 private:
  std::vector<QeClock> clocks_;
  RowFinder finder_;
};

/// QE's programs print any of their clocks at any time, with no heading or end that all share.
/// Clocks only grow, so the run's table is the last value of each.
class QeRun final : public Run {
 public:
  /// Returns the stored clock, which is valid until the next call.
  QeClock& add(const QeClock& clock);
  /// Whether the program's clock shows that the clocks since its last printing are of another run.
  bool ends_before(const QeClock& program) const;
  /// Whether further clocks may be of another run.
  bool may_have_ended() const { return job_done || program_.is_program; }
  /// Removes the clocks since the last printing of the program's.
  std::vector<QeClock> take_recent();
  std::size_t rows() const { return settled_.all().size() + recent_.all().size(); }

  bool has_table() const override { return rows() > 0; }
  std::unique_ptr<Result> finish() override;

  bool job_done = false;

 private:
  /// Several programs, and the further images of ph.x, never print JOB DONE.
  enum class Ending { finished, unclear, cut };

  void settle();
  Ending ending() const;
  std::vector<std::string> notes(Ending end) const;

  QeClocks settled_;  ///< Up to the last printing of the program's clock.
  QeClocks recent_;   ///< Since then.
  QeClock program_;
  std::uint64_t last_offset_ = 0;
  std::uint64_t table_offset_ = 0;  ///< Where the last cluster of clock lines begins.
};

}  // namespace timing::logs
