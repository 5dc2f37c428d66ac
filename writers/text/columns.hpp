#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace timing::text {

enum class Colour : std::uint8_t { none, bold, dim, red, green, yellow };

/// `text` between a terminal's escapes if `enabled`, else as it is.
std::string paint(std::string_view text, Colour colour, bool enabled);

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string heading;
  Align align = Align::right;
};

struct Cell {
  Cell(std::string with_text, Colour with_colour = Colour::none)
      : text(std::move(with_text)), colour(with_colour) {}
  Cell(const char* with_text) : text(with_text) {}

  std::string text;
  Colour colour = Colour::none;
};

/// A table whose columns are as wide as their widest cell, with two blanks between them.
///
///   Columns table({{"Timer", Align::left}, {"Seconds"}});
///   table.add({timer.name, {seconds(total), Colour::red}});
///   print(table.render(use_colour()));
class Columns {
 public:
  explicit Columns(const std::vector<Column>& columns);

  /// At most one cell for each column. The cells may hold any bytes: they are made printable.
  void add(std::vector<Cell> row);

  /// Of the widest line.
  std::size_t width() const;
  /// No line ends in a blank. If all headings are empty, their line is left out.
  std::string render(bool colour = false, std::size_t indent = 0) const;

 private:
  std::vector<Align> aligns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace timing::text
