#include "writers/text/tables.hpp"

#include <algorithm>

#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

template <class Enum>
std::optional<Enum> named(const std::vector<std::string>& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::vector<std::string> style_names() {
  return {"table", "qe", "dbcsr", "drhook", "profiler", "tree"};
}
std::vector<std::string> stat_names() { return {"min", "mean", "max"}; }
std::vector<std::string> sort_names() { return {"total", "self", "calls", "name", "first"}; }

std::optional<Style> style_named(std::string_view name) {
  return named<Style>(style_names(), name);
}
std::optional<Stat> stat_named(std::string_view name) { return named<Stat>(stat_names(), name); }
std::optional<Sort> sort_named(std::string_view name) { return named<Sort>(sort_names(), name); }

std::string render(const Result& result, const Options& options) {
  const View view(result, options);
  switch (options.style) {
    case Style::qe:
      return qe_style(view);
    case Style::dbcsr:
      return dbcsr_style(view);
    case Style::drhook:
      return view.rank_rows() != nullptr ? drhook_rank_style(view) : drhook_merged_style(view);
    case Style::profiler:
      return profiler_style(view);
    case Style::tree:
      return tree_style(view);
    case Style::table:
      break;
  }
  return table_style(view);
}

}  // namespace timing::text
