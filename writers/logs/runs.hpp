// What the readers of all formats share: the runs that they find in one file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"
#include "writers/logs/line_scanner.hpp"

namespace timing::logs {

inline constexpr std::size_t most_rows = 1'000'000;

/// The kind of Problem in a log that ends early.
inline constexpr const char* cut_off = "cut_off";

/// What a program says of itself. Text that it does not give is empty.
struct Banner {
  std::string program{};
  std::string version{};
  std::string start_time{};  ///< 2027-01-31T09:30:00, in the job's own time zone.
  std::int64_t ranks = unknown;
  std::int64_t threads = unknown;

  bool states_ranks() const { return ranks >= 1 && ranks <= max_ranks; }
  Metadata metadata(const char* format) const;
};

class Run {
 public:
  virtual ~Run() = default;
  virtual bool has_table() const = 0;
  /// Call once, and only if there is a table.
  virtual std::unique_ptr<Result> finish() = 0;

  Banner banner;
  /// False if the run was recognised by its table alone.
  bool announced = false;
  /// Lines of a table that could not be read.
  std::int64_t damaged_lines = 0;
};

/// Keeps the current run and the wanted one, so memory does not grow with their number.
class Runs {
 public:
  Runs(std::string path, std::optional<int> wanted) : path_(std::move(path)), wanted_(wanted) {}

  const std::string& path() const { return path_; }
  std::int64_t count() const { return count_; }

  /// Ends the current run. References to it are then invalid.
  template <class Kind>
  Kind& start() {
    end_current();
    current_ = std::make_unique<Kind>();
    ++count_;
    return static_cast<Kind&>(*current_);
  }

  /// Null if the current run is of another kind.
  template <class Kind>
  Kind* current() const {
    return dynamic_cast<Kind*>(current_.get());
  }

  /// Whether the rest of the current run's rows need not be read. It is enough to know of a run
  /// that will not be picked that it has a table, and where it ends.
  bool can_skip_rows() const;

  /// Throws Error if a table of this size is past the limit.
  void check_rows(std::size_t rows) const;

  /// The wanted run, which has a table. Needs count() > 0. Throws Error if there is no such run, or
  /// if it is not clear which one is meant.
  std::unique_ptr<Run> pick(std::vector<std::string>& notes);

 private:
  void end_current();

  std::string path_;
  std::optional<int> wanted_;
  std::unique_ptr<Run> current_;
  std::unique_ptr<Run> kept_;
  std::int64_t count_ = 0;
  std::int64_t with_table_ = 0;
  std::string listing_;
};

/// Recognises the lines of one format, and adds them to the runs.
class Reader {
 public:
  virtual ~Reader() = default;
  virtual std::span<const Marker> markers() const = 0;
  /// Gets the first few lines, and those with its markers. Returns whether it needs the next one.
  virtual bool read(const Line& line, Runs& runs) = 0;
};

}  // namespace timing::logs
