#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "writers/hdf5/output.hpp"
#include "writers/hdf5/schema.hpp"

namespace timing::hdf5 {

/// The table /threads, which grows as ranks come.
class ThreadWriter {
 public:
  ThreadWriter(Output& output, hid_t root);

  /// `timers` gives the file's row for each of the rank's timers.
  void add(std::int32_t rank, const ThreadRows& thread, std::span<const Index> timers);
  std::int64_t rows() const { return static_cast<std::int64_t>(written_ + held_); }
  void finish();

 private:
  struct Column {
    Handle dataset;
    std::vector<std::int64_t> chunk;
  };

  void set(Column& column, std::int64_t value) const;
  void write(Column& column, std::string_view name);
  void write_held();

  Output& output_;
  Handle group_;
  Column rank_;
  Column thread_;
  Column timer_;
  std::array<Column, metrics.size()> values_;
  std::size_t written_ = 0;
  std::size_t held_ = 0;
};

}  // namespace timing::hdf5
