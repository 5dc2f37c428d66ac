// Pieces that the reports of the analyses share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libtiming/profile/profile.hpp"
#include "writers/text/columns.hpp"

namespace timing::text {

inline constexpr std::size_t report_width = 100;

/// Printable, and in quotes.
std::string in_quotes(std::string_view name);

/// "2 (node1)"; "-" for no_rank.
std::string rank_and_host(const Profile& profile, std::int32_t rank);

/// "main > solve > halo". A long path keeps its innermost names.
std::string path_name(const Shape& shape, Index path);

/// Printable text as lines of report_width, after `bullet` and then under it.
std::string paragraph(std::string_view text, std::string_view bullet = {});

/// With a plus sign where the number does not round to zero.
std::string with_sign(const std::string& number);

/// Decimals for a column of seconds with this largest value.
int decimals_for(double largest_ns);

/// "... and 12 more timers; --top 0 shows all." on a line, or nothing.
std::string rows_left_out(std::size_t shown, std::size_t all, std::string_view noun);

/// A table whose first column names its rows. Long names are shortened so that the lines fit
/// report_width, unless two names would then look the same.
class NamedRows {
 public:
  explicit NamedRows(std::vector<Column> columns) : columns_(std::move(columns)) {}
  void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
  std::size_t size() const { return rows_.size(); }
  std::string render(bool colour = false) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<Cell>> rows_;
};

/// The timer of exactly this name. Throws Error, with a similar name if there is one.
Index timer_named(const Shape& shape, std::string_view name);

}  // namespace timing::text
