#include "writers/text/phrases.hpp"

#include <fmt/format.h>

#include <set>

#include "libtiming/profile/result.hpp"
#include "writers/analysis/run.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"

namespace timing::text {

std::string in_quotes(std::string_view name) { return "'" + shorten(printable(name), 80) + "'"; }

std::string rank_and_host(const Profile& profile, std::int32_t rank) {
  if (rank == no_rank) return "-";
  const std::string_view host = analysis::host_of(profile, rank);
  if (host.empty()) return std::to_string(rank);
  return fmt::format("{} ({})", rank, shorten(printable(host), 24));
}

std::string path_name(const Shape& shape, Index path) {
  constexpr std::size_t most_names = 12;
  std::vector<std::string> names;
  for (; path != no_index && names.size() < most_names; path = shape.paths[path].parent) {
    names.push_back(shape.timers[shape.paths[path].timer].name);
  }
  if (path != no_index) names.emplace_back("...");
  std::reverse(names.begin(), names.end());
  return join(names, " > ");
}

std::string paragraph(std::string_view text, std::string_view bullet) {
  std::string out(bullet);
  std::size_t used = 0;
  for (const std::string& word : split(text, ' ')) {
    const std::size_t width = display_width(word);
    if (used > 0 && bullet.size() + used + 1 + width > report_width) {
      out += '\n' + std::string(bullet.size(), ' ');
      used = 0;
    }
    out += used > 0 ? ' ' + word : word;
    used += width + (used > 0 ? 1 : 0);
  }
  return out + '\n';
}

std::string with_sign(const std::string& number) {
  const bool negative = number.starts_with('-');
  if (number.find_first_of("123456789") != std::string::npos) {
    return negative ? number : '+' + number;
  }
  return negative && number.size() > 1 ? number.substr(1) : number;
}

int decimals_for(double largest_ns) { return largest_ns < 0.1 * ns_per_second ? 6 : 3; }

std::string rows_left_out(std::size_t shown, std::size_t all, std::string_view noun) {
  if (shown >= all) return {};
  return fmt::format("... and {}; --top 0 shows all.\n",
                     counted(static_cast<double>(all - shown), fmt::format("more {}", noun)));
}

std::string NamedRows::render(bool colour) const {
  const auto lay_out = [&](std::size_t name_width) {
    Columns table(columns_);
    for (std::vector<Cell> row : rows_) {
      row.front().text = shorten(printable(row.front().text), name_width);
      table.add(std::move(row));
    }
    return table;
  };
  const auto distinct_names = [&](std::size_t name_width) {
    std::set<std::string> names;
    for (const auto& row : rows_) names.insert(shorten(printable(row.front().text), name_width));
    return names.size();
  };
  const Columns whole = lay_out(SIZE_MAX);
  if (whole.width() <= report_width) return whole.render(colour);

  constexpr std::size_t least_width = 16;
  const std::size_t narrowest = lay_out(least_width).width();
  std::size_t width = least_width + report_width - std::min(narrowest, report_width);
  for (const std::size_t all = distinct_names(SIZE_MAX); distinct_names(width) < all;) width *= 2;
  return lay_out(width).render(colour);
}

Index timer_named(const Shape& shape, std::string_view name) {
  if (const auto found = shape.find_timer(name)) return *found;
  const auto similar =
      std::find_if(shape.timers.begin(), shape.timers.end(),
                   [&](const Timer& timer) { return timer.name.find(name) != std::string::npos; });
  throw Error(fmt::format(
      "there is no timer {}{}", in_quotes(name),
      similar == shape.timers.end() ? "" : ", but there is " + in_quotes(similar->name)));
}

}  // namespace timing::text
