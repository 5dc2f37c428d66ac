#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "libtiming/profile/metric.hpp"

namespace timing {

template <class Cell>
inline constexpr Cell unknown_cell{};
template <>
inline constexpr std::int64_t unknown_cell<std::int64_t> = unknown;

/// Rows by metrics. A metric takes no memory until one of its cells is written.
template <class Cell>
class Table {
 public:
  std::size_t rows() const { return rows_; }
  bool has(Metric metric) const { return !column(metric).empty(); }

  /// New cells are unknown.
  void resize(std::size_t rows) {
    rows_ = rows;
    for (auto& column : columns_) {
      if (!column.empty()) column.resize(rows, unknown_cell<Cell>);
    }
  }

  /// Unknown where the metric was not measured.
  const Cell& at(std::size_t row, Metric metric) const {
    return has(metric) ? column(metric)[row] : unknown_cell<Cell>;
  }

  /// Empty where the metric was not measured.
  std::span<const Cell> column(Metric metric) const { return columns_[index_of(metric)]; }

  /// For writing: creates the column if need be.
  std::span<Cell> edit(Metric metric) {
    auto& column = columns_[index_of(metric)];
    if (column.empty()) column.resize(rows_, unknown_cell<Cell>);
    return column;
  }

  Cell& edit(std::size_t row, Metric metric) { return edit(metric)[row]; }

  /// Takes a column out.
  std::vector<Cell> release(Metric metric) { return std::exchange(columns_[index_of(metric)], {}); }

  bool operator==(const Table&) const = default;

 private:
  std::size_t rows_ = 0;
  std::array<std::vector<Cell>, metrics.size()> columns_;
};

}  // namespace timing
