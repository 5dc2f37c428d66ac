#include "writers/snapshot/snapshot.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "libtiming/profile/encoding.hpp"
#include "libtiming/profile/reduction.hpp"
#include "writers/files/descriptor.hpp"
#include "writers/snapshot/part_file.hpp"

namespace timing::snapshot {
namespace {

namespace fs = std::filesystem;

/// One host's ranks, at their limits of paths, stay far below this.
constexpr std::uintmax_t max_file_bytes = std::uintmax_t{16} << 30U;

std::string read_whole(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  // A running job removes its parts when it has written its result.
  if (error == std::errc::no_such_file_or_directory) return {};
  if (!file || error) throw Error(error ? error.message() : std::generic_category().message(errno));
  if (size > max_file_bytes) throw Error("a snapshot has at most 16 GiB");
  std::string bytes(size, '\0');
  bytes.resize(file.read(bytes));
  return bytes;
}

std::vector<fs::path> part_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (at->path().extension() == ".part") files.push_back(at->path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

fs::file_time_type written_at(const fs::path& path) {
  std::error_code ignored;
  return fs::last_write_time(path, ignored);  // The earliest time there is, if it is missing.
}

/// The ranks stay encoded, at a few bytes a value, because a running job goes on overwriting them.
class Parts : public Result {
 public:
  explicit Parts(const std::vector<fs::path>& files) {
    std::size_t replaced = 0;
    for (const fs::path& file : files) {
      try {
        replaced += take_records(read_whole(file));
      } catch (const Error& error) {
        throw Error(fmt::format("cannot read {}: {}", file.string(), error.what()));
      }
    }
    if (replaced > 0) {
      notes.emplace_back("several processes saved as the same rank; the latest of each is read");
    }
    Reduction reduction;
    for (const auto& [number, saved] : ranks_) {
      const auto rank = decode<RankProfile>(saved.payload);
      if (rank.info().rank != number) throw Error("a snapshot is damaged");
      reduction.add(rank);
    }
    profile_ = std::move(reduction).finish();
  }

  const Profile& profile() const override { return profile_; }

  std::optional<RankProfile> rank(std::int32_t rank) const override {
    const auto found = ranks_.find(rank);
    if (found == ranks_.end()) return std::nullopt;
    return decode<RankProfile>(found->second.payload);
  }

 private:
  struct Saved {
    Header header;
    std::string payload;
  };

  /// Returns how many records were of another process than the one known for their rank.
  std::size_t take_records(std::string_view bytes) {
    std::size_t others = 0;
    for (const Record& record : find_records(bytes)) {
      const auto [entry, is_new] = ranks_.try_emplace(record.header.rank);
      Saved& saved = entry->second;
      if (!is_new && saved.header.started_at != record.header.started_at) ++others;
      if (is_new || is_newer(record.header, saved.header)) {
        saved = {record.header, std::string(record.payload)};
      }
    }
    return others;
  }

  std::map<std::int32_t, Saved> ranks_;
  Profile profile_;
};

}  // namespace

std::unique_ptr<Result> open_run(const fs::path& folder, std::string_view run) {
  std::vector<fs::path> files = part_files(folder);
  std::erase_if(files, [&](const fs::path& file) { return run_of(file) != run; });
  auto parts = std::make_unique<Parts>(files);
  if (parts->profile().rank_info.empty()) {
    throw Error(fmt::format("{} holds no whole snapshot: it is cut or damaged", folder.string()));
  }
  return parts;
}

std::unique_ptr<Result> open_if_unfinished(const fs::path& path) {
  std::error_code ignored;
  if (path.extension() == ".part" && fs::is_regular_file(path, ignored)) {
    return open_run(path.has_parent_path() ? path.parent_path() : ".", run_of(path));
  }
  const bool is_folder = fs::is_directory(path, ignored);
  const fs::path folder = is_folder ? path : parts_folder(path);
  const std::vector<fs::path> files = part_files(folder);
  if (files.empty()) return nullptr;

  fs::path latest;
  auto latest_time = fs::file_time_type::min();
  std::set<std::string> runs;
  for (const fs::path& file : files) {
    runs.insert(run_of(file));
    const auto time = written_at(file);
    if (time < latest_time) continue;
    latest = file;
    latest_time = time;
  }
  const bool has_result = !is_folder && fs::exists(path, ignored);
  if (has_result && written_at(path) >= latest_time) return nullptr;

  std::unique_ptr<Result> parts;
  try {
    parts = open_run(folder, run_of(latest));
  } catch (const Error&) {
    if (!fs::exists(latest, ignored)) return nullptr;  // The job has just finished.
    throw;
  }
  if (has_result) {
    parts->notes.push_back(fmt::format("{} is from an earlier run; reading the later one in {}",
                                       path.string(), folder.string()));
  }
  if (runs.size() > 1) {
    parts->notes.push_back(
        fmt::format("{} holds {} runs; reading the latest. For another, name one of its files",
                    folder.string(), runs.size()));
  }
  return parts;
}

}  // namespace timing::snapshot
