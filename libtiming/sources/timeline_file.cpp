#include "libtiming/sources/timeline_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <set>

#include "libtiming/profile/result.hpp"
#include "libtiming/sources/clock.hpp"
#include "libtiming/sources/waiting.hpp"
#include "writers/files/descriptor.hpp"
#include "writers/text/names.hpp"

namespace timing::record {
namespace {

constexpr std::string_view ending = "\n]}\n";

std::string quoted(std::string_view bytes) {
  std::string json = "\"";
  for (const char letter : text::printable(bytes)) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += letter;
  }
  return json + '"';
}

std::string microseconds(std::int64_t ns) { return fmt::format("{}.{:03}", ns / 1000, ns % 1000); }

/// Viewers treat a process or thread with the id 0 specially, so both count from 1.
std::string events(const RankTimeline& rank, std::int64_t origin_ns) {
  const std::int32_t process = rank.place.rank + 1;
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::string title = fmt::format("rank {} on {}", rank.place.rank, host.data());
  if (rank.all_calls > std::ssize(rank.calls))
    title += fmt::format(", the longest {} of {} calls", rank.calls.size(), rank.all_calls);
  std::string json =
      fmt::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":{}}}}})", process,
                  quoted(std::string_view(title)));

  std::set<std::int32_t> threads;
  std::int64_t overlapping = 0;
  for (const TimelineCall& call : rank.calls) {
    const std::string common = fmt::format(R"({{"pid":{},"tid":{},)", process, call.thread + 1);
    const auto add = [&](const std::string& rest) { json.append(",\n").append(common + rest); };
    if (threads.insert(call.thread).second) {
      add(fmt::format(R"("ph":"M","name":"thread_name","args":{{"name":"thread {}"}}}})",
                      call.thread));
    }
    const std::string name = quoted(call.name);
    const auto time = [&](std::int64_t ns) {
      return microseconds(std::max<std::int64_t>(0, ns - origin_ns));
    };
    if (call.nested) {
      add(fmt::format(R"("ph":"X","name":{},"ts":{},"dur":{}}})", name, time(call.start_ns),
                      microseconds(call.end_ns - call.start_ns)));
      continue;
    }
    // A thread's own events must nest. An asynchronous pair gets a track of its own.
    ++overlapping;
    for (const char phase : {'b', 'e'}) {
      add(fmt::format(R"("ph":"{}","name":{},"ts":{},"cat":"overlap","id2":{{"local":"{}"}}}})",
                      phase, name, time(phase == 'b' ? call.start_ns : call.end_ns), overlapping));
    }
  }
  return json;
}

/// Waits while other ranks make progress. False if the file system has no locks.
bool lock(const Descriptor& file, const std::filesystem::path& path) {
  struct flock whole {};
  whole.l_type = F_WRLCK;
  int error = 0;
  const auto attempt = [&] {
    error = fcntl(file.get(), F_SETLK, &whole) == 0 ? 0 : errno;
    return error != EAGAIN && error != EACCES;
  };
  for (off_t size = -1; !poll_for(15, attempt);) {
    const off_t before = std::exchange(size, lseek(file.get(), 0, SEEK_END));
    if (size == before) throw Error("another process holds the lock on " + path.string());
  }
  return error == 0;
}

void append(const Descriptor& file, const std::filesystem::path& path, std::string_view job,
            const RankTimeline& rank) {
  std::string heading = fmt::format(R"({{"otherData":{{"job":{},"origin_unix_s":)", quoted(job));
  std::string found(heading.size() + 20, '\0');
  const bool joins = rank.place.ranks > 1 && pread(file.get(), found.data(), found.size(), 0) > 0 &&
                     found.starts_with(heading);
  // Times since 1970 would lose their last digits in a double, and none may be negative.
  constexpr std::int64_t week_s = 7 * 86'400;
  const std::int64_t origin_s =
      joins ? std::atoll(&found[heading.size()])
            : (rank.calls.empty() ? clock::calendar_ns() : rank.calls[0].start_ns) / 1'000'000'000 -
                  week_s;
  heading += fmt::format("{}}},\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", origin_s);
  const off_t kept = joins ? lseek(file.get(), -std::ssize(ending), SEEK_END) : 0;
  const std::string added = (joins ? ",\n" : heading) + events(rank, origin_s * 1'000'000'000);
  const auto replace_end = [&](std::string_view text) {
    return lseek(file.get(), kept, SEEK_SET) >= 0 && ftruncate(file.get(), kept) == 0 &&
           file.write(text);
  };
  if (replace_end(added) && file.write(ending)) return;
  const int cause = errno;
  replace_end(joins ? ending : "");  // The other ranks' calls stay readable.
  errno = cause;
  fail_to_write(path);
}

}  // namespace

void add_to_timeline(const std::filesystem::path& path, std::string_view job,
                     const RankTimeline& rank) {
  const Descriptor file(path, O_RDWR | O_CREAT);
  if (!file) fail_to_write(path);
  if (rank.place.ranks > 1 && !lock(file, path))
    throw Error("the file system of " + path.string() + " has no locks");
  append(file, path, job, rank);
}

}  // namespace timing::record
