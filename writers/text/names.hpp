// Names and metadata are any bytes. These functions make text of them, whatever the locale.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace timing::text {

/// Valid UTF-8 on one line that a terminal only shows. Control characters, marks that reorder text
/// and bytes that are not UTF-8 become \xNN; all else is unchanged.
std::string printable(std::string_view bytes);

/// For formats that have their own escapes: only bytes that are not UTF-8 become \xNN.
std::string valid_utf8(std::string_view bytes);

/// Columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// These take printable text and a width in columns.
std::string pad_right(std::string_view text, std::size_t width);
std::string pad_left(std::string_view text, std::size_t width);
std::string_view cut(std::string_view text, std::size_t width);
/// Puts "..." in place of the middle.
std::string shorten(std::string_view text, std::size_t width);

/// `text` with `by` in place of each of `letters`.
std::string replaced(std::string text, std::string_view letters, char by);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace timing::text
