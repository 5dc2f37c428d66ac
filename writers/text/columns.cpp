#include "writers/text/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "writers/text/names.hpp"

namespace timing::text {
namespace {

constexpr std::size_t gap = 2;

}  // namespace

std::string paint(std::string_view text, Colour colour, bool enabled) {
  if (!enabled || colour == Colour::none || text.empty()) return std::string(text);
  constexpr std::array codes{0, 1, 2, 31, 32, 33};
  const std::size_t end = text.size() - (text.ends_with('\n') ? 1 : 0);
  return fmt::format("\x1b[{}m{}\x1b[0m{}", codes[static_cast<std::size_t>(colour)],
                     text.substr(0, end), text.substr(end));
}

Columns::Columns(const std::vector<Column>& columns) : widths_(columns.size()) {
  std::vector<Cell> headings;
  for (const Column& column : columns) {
    aligns_.push_back(column.align);
    headings.emplace_back(column.heading, Colour::bold);
  }
  const auto titled = [](const Column& column) { return !column.heading.empty(); };
  if (std::any_of(columns.begin(), columns.end(), titled)) add(std::move(headings));
}

void Columns::add(std::vector<Cell> row) {
  for (std::size_t at = 0; at < row.size(); ++at) {
    row[at].text = printable(row[at].text);
    widths_.at(at) = std::max(widths_.at(at), display_width(row[at].text));
  }
  rows_.push_back(std::move(row));
}

std::size_t Columns::width() const {
  return std::accumulate(widths_.begin(), widths_.end(), gap * (widths_.size() - 1));
}

std::string Columns::render(bool colour, std::size_t indent) const {
  std::string out;
  for (const auto& row : rows_) {
    std::size_t owed = indent;
    for (std::size_t at = 0; at < row.size(); ++at) {
      const std::size_t room = widths_[at] - display_width(row[at].text);
      const bool right = aligns_[at] == Align::right;
      if (right) owed += room;
      if (!row[at].text.empty()) {
        out.append(std::exchange(owed, 0), ' ');
        out += paint(row[at].text, row[at].colour, colour);
      }
      owed += right ? gap : room + gap;
    }
    out += '\n';
  }
  return out;
}

}  // namespace timing::text
