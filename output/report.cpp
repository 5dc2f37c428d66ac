#include "output/report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "libtiming/profile/encoding.hpp"
#include "libtiming/profile/reduction.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "writers/text/findings.hpp"
#include "writers/text/names.hpp"
#include "writers/text/tables.hpp"

namespace timing::output {
namespace {

void print_reports(const Profile& profile) {
  const std::string_view wanted = record::text_setting("TIMING_REPORT");
  if (!record::flag_setting("TIMING_REPORT")) return;
  const MemoryResult result(profile);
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
}

}  // namespace

void print_instead(std::string_view cause, const Profile& profile) {
  record::say(text::printable(cause) + "; the timings follow\n" +
              text::render(MemoryResult(profile), {.wide = true}));
}

bool conclude(WriterProcess& writer, const Profile& profile, Occasion occasion) {
  if (occasion == Occasion::end) print_reports(profile);
  try {
    const std::filesystem::path written = writer.finish();
    if (occasion == Occasion::end) {
      for (const std::string& sentence : text::problem_findings(profile)) record::say(sentence);
    }
    record::say("wrote " + text::printable(written.string()));
    return true;
  } catch (const Error& error) {
    print_instead(error.what(), profile);
    return false;
  }
}

bool write_alone(const RankProfile& rank, const Destination& destination, Occasion occasion) {
  WriterProcess writer(destination);
  const Profile profile = reduce(rank);
  writer.send(encode(profile));
  writer.send(encode(rank));
  return conclude(writer, profile, occasion);
}

}  // namespace timing::output
