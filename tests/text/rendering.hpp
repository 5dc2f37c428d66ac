#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "tests/support/scratch.hpp"
#include "tests/text/runs.hpp"
#include "writers/text/names.hpp"
#include "writers/text/tables.hpp"

namespace timing::test {

using text::Options;
using text::Sort;
using text::Stat;
using text::Style;
using Lines = std::vector<std::string>;

inline constexpr std::array all_styles{Style::table,  Style::qe,       Style::dbcsr,
                                       Style::drhook, Style::profiler, Style::tree};

inline std::string render(std::vector<RankProfile> ranks, const Options& options = {}) {
  return text::render(MemoryResult(std::move(ranks)), options);
}

inline std::string render_one(RankProfile rank, const Options& options = {}) {
  return render(std::vector{std::move(rank)}, options);
}

/// The first line that has `part`, with one blank between its words.
inline std::string row_with(const std::string& output, std::string_view part) {
  for (const std::string& line : text::split(output, '\n')) {
    if (!contains(line, part)) continue;
    Lines words = text::split(line, ' ');
    std::erase(words, "");
    return text::join(words, " ");
  }
  return "(no such line)";
}

/// The first word of each line from the one after that with `heading` up to an empty line.
inline std::string names_under(const std::string& output, std::string_view heading) {
  const Lines lines = text::split(output.substr(output.find(heading)), '\n');
  Lines names;
  for (std::size_t at = 1; !lines[at].empty(); ++at) {
    std::istringstream(lines[at]) >> names.emplace_back();
  }
  return text::join(names, " ");
}

inline std::size_t widest_line(const std::string& output) {
  std::size_t widest = 0;
  for (const auto& line : text::split(output, '\n')) {
    widest = std::max(widest, text::display_width(line));
  }
  return widest;
}

}  // namespace timing::test
