// The columns of numbers that the default table and the tree share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "writers/text/columns.hpp"
#include "writers/text/view.hpp"

namespace timing::text {

struct Field {
  std::string heading;
  std::function<Cell(Index row)> cell;
};

/// For every column of seconds, so that they compare at a glance.
int second_decimals(const Profile& profile);

/// For rows of `values`, which are the view's timers or paths. Share is the row's part of all time,
/// by the metric `share`. A column that the source has no values for is left out.
std::vector<Field> time_fields(const View& view, const Table<Summary>& values, Metric share);

/// Lines that say what the columns hold.
std::string field_legend(const View& view, const std::vector<Field>& fields, Metric share);

/// A table with a row for each of `rows`, whose first column has `labels`.
Columns tabulate(const std::string& heading, std::vector<Cell> labels,
                 const std::vector<Index>& rows, const std::vector<Field>& fields);

}  // namespace timing::text
