#include "tests/logs/samples.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/scratch.hpp"
#include "writers/logs/logs.hpp"

namespace timing::test {
namespace {

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

std::string drhook_header(int process, int processes) {
  return fmt::format(
      "Profiling information for program='./model', proc#{0}:\n"
      "\tNo. of instrumented routines called : 3\n"
      "\tInstrumentation started : 20260305 090417\n"
      "\tInstrumentation   ended : 20260305 090419\n"
      "\tInstrumentation overhead: 25.00%\n"
      "\tMemory usage : 0 MB (heap), 54 MB (rss), 0 MB (stack), 269 MB (vmpeak), 0 (paging)\n"
      "\tWall-time is 1.00 sec on proc#{0} ({1} procs, 2 threads)\n"
      "\tThread#1:        1.00 sec (100.00%)\n"
      "\tThread#2:        0.20 sec (20.00%)\n\n"
      "    #  % Time         Cumul         Self        Total     # of calls        Self       Total"
      "    Routine@<thread-id>\n"
      "{2:77}(Size; Size/sec; Size/call; MinSize; MaxSize)\n"
      "        (self)        (sec)        (sec)        (sec)                    ms/call     ms/call"
      "\n\n",
      process, processes, "");
}

std::unique_ptr<Result> read_logs(const std::vector<std::string>& texts, std::optional<int> run) {
  static const Scratch scratch;
  const std::string folder = (scratch / "").string();
  std::vector<std::string> paths;
  for (const std::string& text : texts) {
    const std::string name = std::to_string(paths.size() + 1);
    std::filesystem::remove(scratch / name);  // Overwriting makes ext4 wait for the disk.
    scratch.write(name, text);
    paths.push_back(folder + name);
  }
  try {
    auto result = logs::open(paths, run);
    for (std::string& note : result->notes) note = replace_all(note, folder, "");
    return result;
  } catch (const Error& error) {
    throw Error(replace_all(error.what(), folder, ""));
  }
}

Summary value(const Result& result, std::string_view timer, Metric metric) {
  const Index row = result.profile().find_timer(timer).value_or(no_index);
  REQUIRE_MESSAGE(row != no_index, timer);
  return result.profile().timer_values.at(row, metric);
}

std::vector<std::string> names(const Result& result) {
  std::vector<std::string> all;
  for (const Timer& timer : result.profile().timers) all.push_back(timer.name);
  return all;
}

std::string notes(const Result& result) {
  std::string all;
  for (const std::string& note : result.notes) all += note + '\n';
  return all;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE_MESSAGE(contains(text, from), from);
  return replace_all(std::move(text), from, to);
}

std::string prefixed(const std::string& text, const std::string& prefix) {
  std::string all = prefix + replaced(text, "\n", "\n" + prefix);
  all.resize(all.size() - prefix.size());
  return all;
}

}  // namespace timing::test
