#include "writers/text/run_heading.hpp"

#include <fmt/format.h>

#include <set>

#include "writers/text/cautions.hpp"
#include "writers/text/columns.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

/// Bounded, so that one long value cannot push a line past the width of the table.
std::string word(std::string_view bytes, std::size_t width = 32) {
  return shorten(printable(bytes), width);
}

std::string identity(const View& view) {
  std::set<std::string_view> hosts;
  for (const RankInfo& info : view.profile().rank_info) {
    if (!info.host.empty()) hosts.insert(info.host);
  }
  std::string_view program = view.metadata(key::program);
  program.remove_prefix(program.rfind('/') + 1);

  std::string line = program.empty() ? "Run" : word(program, 24);
  line += ": " + view.scope();
  if (hosts.size() == 1) line += " on " + word(*hosts.begin(), 24);
  if (hosts.size() > 1) line += " on " + counted(static_cast<double>(hosts.size()), "host");
  if (view.threads() > 1) line += fmt::format(", {} threads a rank", view.threads());
  const Summary elapsed = view.profile().summarize(Fact::elapsed);
  return elapsed.known() ? line + ", " + duration(elapsed.max) : line;
}

std::string origin(const View& view) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view before, const char* name, std::string_view after = {}) {
    if (view.metadata(name).empty()) return;
    parts.push_back(fmt::format("{}{}{}", before, word(view.metadata(name)), after));
  };
  add("started ", key::start_time);
  add("job ", key::job_id);
  add("from a ", key::imported_from, " log");
  if (parts.empty()) return {};
  parts[0][0] = static_cast<char>(parts[0][0] - 'a' + 'A');
  return join(parts, ", ") + '\n';
}

std::string peak(const View& view, std::string_view title, Fact fact) {
  const Summary memory = view.profile().summarize(fact);
  if (!memory.known()) return {};
  return fmt::format("{} {} on rank {}{}\n", title, bytes(memory.max),
                     rank_and_host(view.profile(), memory.max_rank),
                     memory.ranks > 1 ? "; mean " + bytes(memory.mean()) : "");
}

std::string energy_line(const View& view) {
  const Summary used = view.profile().summarize(Fact::energy);
  if (!used.known()) return {};
  if (used.ranks == view.run().ranks)
    return fmt::format("Energy to solution {}\n", energy(used.sum));
  return fmt::format("Energy {}, the share of {} of {} ranks\n", energy(used.sum),
                     count(used.ranks), count(view.run().ranks));
}

}  // namespace

std::string run_heading(const View& view) {
  const bool colour = view.options().colour;
  const std::string partial = partial_notice(view.run());
  return paint(paragraph(identity(view)), Colour::bold, colour) +
         (partial.empty() ? "" : paint(paragraph(partial), Colour::red, colour)) + origin(view) +
         energy_line(view) + peak(view, "Peak memory", Fact::peak_memory) +
         peak(view, "Peak GPU memory", Fact::gpu_memory);
}

}  // namespace timing::text
