#include "cli/runs.hpp"

#include <fmt/format.h>

#include <charconv>

#include "cli/open_input.hpp"
#include "writers/analysis/run.hpp"
#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

/// "old/drhook.prof." for "old/drhook.prof.12", and for the memory profile beside it; empty if the
/// path does not end like that.
std::string_view numbered_stem(std::string_view path) {
  constexpr std::string_view memory = "-mem";
  if (path.ends_with(memory)) path.remove_suffix(memory.size());
  const std::string_view stem = path.substr(0, path.find_last_not_of("0123456789") + 1);
  return stem.size() < path.size() && stem.ends_with('.') ? stem : std::string_view{};
}

}  // namespace

std::vector<analysis::Run> open_runs(const Input& input) {
  std::vector<analysis::Run> runs;
  const std::vector<std::string>& paths = input.paths();
  for (auto first = paths.begin(); first != paths.end();) {
    const std::string_view stem = numbered_stem(*first);
    auto end = std::find_if(first + 1, paths.end(), [&](const std::string& path) {
      return stem.empty() || numbered_stem(path) != stem || path == *first;
    });
    if (end > first + 1 && analysis::log_kind(open_input({*first}, 1)->profile()) != "drhook") {
      end = first + 1;
    }
    runs.push_back({end > first + 1 ? std::string(stem) + '*' : *first,
                    input.open(std::vector<std::string>(first, end))});
    first = end;
  }
  return runs;
}

std::size_t row_limit(int top) {
  if (top < 0) throw Error("--top must be 0 or more");
  return top == 0 ? SIZE_MAX : static_cast<std::size_t>(top);
}

double parse_amount(std::string_view text, std::string_view suffix, std::string_view option) {
  const std::string_view number =
      text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
  double amount = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), amount);
  if (error != std::errc{} || end != number.data() + number.size() || !std::isfinite(amount) ||
      amount < 0) {
    throw Error(fmt::format("{} needs a number such as 10{}, not '{}'", option, suffix, text));
  }
  return amount;
}

ScalingArguments::ScalingArguments(Arguments& arguments)
    : weak_(arguments.flag("--weak", "Weak scaling: the problem grows with the cores")),
      cores_(arguments.option<std::string>(
          "--cores", "The cores of each run, such as 64,128,256; by default ranks times threads")) {
}

analysis::ScalingOptions ScalingArguments::options() const {
  analysis::ScalingOptions options{weak_};
  if (cores_.empty()) return options;
  for (const std::string& part : text::split(cores_, ',')) {
    options.cores.push_back(parse_amount(part, "", "--cores"));
    if (options.cores.back() < 1) throw Error("--cores needs at least 1 core for each run");
  }
  return options;
}

}  // namespace timing::cli
