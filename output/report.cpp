#include "output/report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "libtiming/profile/encoding.hpp"
#include "libtiming/profile/reduction.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "writers/text/names.hpp"
#include "writers/text/tables.hpp"

namespace timing::output {
namespace {

void print_reports(const std::function<Profile()>& profile) try {
  const std::string_view wanted = record::text_setting("TIMING_REPORT");
  if (!record::flag_setting("TIMING_REPORT")) return;
  const MemoryResult result(profile());
  std::fflush(stdout);
  for (const std::string& name : text::split(wanted, ',')) {
    try {
      const auto style = text::style_named(name);
      if (!style) throw Error("the styles are " + text::join(text::style_names(), ", "));
      record::print(STDOUT_FILENO, text::render(result, {.style = *style}));
    } catch (const Error& error) {
      record::say(text::printable(fmt::format("TIMING_REPORT={}: {}", name, error.what())));
    }
  }
} catch (const std::exception& error) {
  record::say(fmt::format("TIMING_REPORT: {}", error.what()));  // The file may yet be written.
}

}  // namespace

void print_instead(std::string_view cause, Profile profile) {
  record::say(text::printable(cause) + "; the timings follow\n" +
              text::render(MemoryResult(std::move(profile)), {.wide = true}));
}

bool conclude(WriterProcess& writer, const std::function<Profile()>& profile, Occasion occasion) {
  if (occasion == Occasion::end) print_reports(profile);
  try {
    const auto [written, findings] = writer.finish();
    if (occasion == Occasion::end) {
      for (const std::string& sentence : findings) record::say(sentence);
    }
    record::say("wrote " + text::printable(written.string()));
    return true;
  } catch (const Error& error) {
    print_instead(error.what(), profile());
    return false;
  }
}

bool write_alone(const RankProfile& rank, const Destination& destination, Occasion occasion) {
  WriterProcess writer(destination);
  writer.send(Kind::rank, encode(rank));
  return conclude(
      writer, [&] { return reduce(rank); }, occasion);
}

}  // namespace timing::output
