#include "writers/logs/logs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "writers/logs/drhook_run.hpp"
#include "writers/logs/fields.hpp"
#include "writers/logs/rank_label.hpp"
#include "writers/logs/readers.hpp"

namespace timing::logs {
namespace {

struct File {
  std::unique_ptr<Run> run;  ///< Null for Dr.Hook's memory profile.
  std::vector<std::string> notes;
};

/// Why a file that begins with `head` holds no run.
std::string explain_foreign(const std::string& path, std::string_view head,
                            bool has_drhook_header) {
  if (head.empty()) return fmt::format("{} is empty", path);
  if (head.starts_with("\x89HDF")) {
    return fmt::format("{} is an HDF5 file, which cannot be read from a pipe", path);
  }
  if (head.starts_with("\x1f\x8b")) {
    return fmt::format("{0} is compressed: give it as <(zcat {0})", path);
  }
  if (has_drhook_header) {
    return fmt::format(
        "{} has a Dr.Hook header but no table: it is cut off, or the table is in "
        "drhook.prof.N",
        path);
  }
  return fmt::format(
      "{} is not a libtiming result, and holds no timing table of QE, CP2K, DBCSR or Dr.Hook",
      path);
}

File read_file(const std::string& path, std::optional<int> wanted) {
  const std::array readers{qe_reader(), dbcsr_reader(), drhook_reader(), drhook_merge_reader()};
  std::vector<Marker> markers;
  for (std::size_t at = 0; at < readers.size(); ++at) {
    for (const Marker& marker : readers[at]->markers()) {
      markers.push_back({marker.text, marker.anchor, 1U << at});
    }
  }

  Runs runs(path, wanted);
  std::string storage;
  std::int64_t followed_rank = unknown;  // The one that began the first run.
  bool others_have_tables = false;
  bool has_drhook_header = false;
  bool is_memory_profile = false;
  unsigned waiting = 0;  // A bit for each reader that needs the next line.
  const std::string head = scan_lines(path, markers, [&](Line line) {
    if (line.offset == 0 && line.text.starts_with("\xEF\xBB\xBF")) line.text.remove_prefix(3);
    const auto [text, rank] = remove_label(line.text, storage);
    line.text = text;
    if (runs.count() == 0) {
      followed_rank = rank;
      has_drhook_header = has_drhook_header || contains(text, "Profiling information for program");
      is_memory_profile = is_memory_profile || text.starts_with("Memory-profiling information");
    } else if (rank != unknown && followed_rank != unknown && rank != followed_rank) {
      others_have_tables = others_have_tables || contains(text, " WALL") || contains(text, " ASD ");
      return waiting != 0;
    }
    // What kind of file this is may stand, with no marker, under a few lines of title.
    const bool at_start = line.offset < 1024;
    const unsigned interested = std::exchange(waiting, 0) | (at_start ? ~0U : line.flags);
    for (std::size_t at = 0; at < readers.size(); ++at) {
      const unsigned bit = 1U << at;
      if ((interested & bit) != 0 && readers[at]->read(line, runs)) waiting |= bit;
    }
    return waiting != 0 || at_start;
  });

  File file;
  if (runs.count() == 0) {
    if (is_memory_profile) return file;
    throw Error(explain_foreign(path, head, has_drhook_header));
  }
  if (others_have_tables) {
    file.notes.push_back(fmt::format(
        "several ranks printed tables, as if each ran alone; took rank {}'s", followed_rank));
  }
  file.run = runs.pick(file.notes);
  return file;
}

}  // namespace

std::unique_ptr<Result> open(const std::vector<std::string>& paths, std::optional<int> run) {
  if (paths.empty()) throw Error("no file to read");
  std::unique_ptr<Run> whole;
  const std::string* first_path = nullptr;
  std::vector<std::string> notes;
  const auto tell = [&](std::string_view source, const std::vector<std::string>& about) {
    for (const std::string& note : about) notes.push_back(fmt::format("{}: {}", source, note));
  };
  for (const std::string& path : paths) {
    File file = read_file(path, run);
    if (!file.run) continue;  // drhook.prof.* matches the memory profiles too.
    tell(path, file.notes);
    if (!whole) {
      whole = std::move(file.run);
      first_path = &path;
      continue;
    }
    auto* set = dynamic_cast<DrhookRun*>(whole.get());
    auto* part = dynamic_cast<DrhookRun*>(file.run.get());
    if (set == nullptr || part == nullptr) {
      throw Error(fmt::format("{} is a whole run, so it cannot be read with other files",
                              set == nullptr ? *first_path : path));
    }
    set->absorb(*part);
  }
  if (!whole) {
    throw Error(fmt::format("{} is Dr.Hook's memory profile, which has no times", paths.front()));
  }
  auto result = whole->finish();
  tell(paths.size() > 1 ? *first_path + " and others" : *first_path, result->notes);
  result->notes = std::move(notes);
  return result;
}

}  // namespace timing::logs
