#include "writers/logs/drhook_run.hpp"

#include <fmt/format.h>

#include <ctime>
#include <utility>

namespace timing::logs {
namespace {

std::optional<time_t> seconds_of(const std::string& time) {
  tm parts{};
  if (strptime(time.c_str(), "%Y-%m-%dT%H:%M:%S", &parts) == nullptr) return std::nullopt;
  return timegm(&parts);
}

}  // namespace

DrhookTable& DrhookRun::open_table(DrhookTable header, const std::string& path) {
  close_table();
  open_path_ = path;
  return open_.emplace(std::move(header));
}

bool DrhookRun::has_process(std::int64_t process) const {
  return processes_.contains(process) || (open_ && open_->process == process);
}

void DrhookRun::close_table() {
  if (open_ && !open_->rows.empty()) {
    RankProfile rank = to_rank(*open_, open_path_);
    open_->rows = std::vector<DrhookRow>();
    add({open_path_, std::move(*open_), std::move(rank)});
  }
  open_.reset();
}

void DrhookRun::add(Process process) {
  const std::int64_t number = process.header.process;
  if (const auto twin = processes_.find(number); twin != processes_.end()) {
    throw Error(
        fmt::format("{} and {} are both the profile of process {}: give the files of one run",
                    twin->second.path, process.path, number));
  }
  processes_.emplace(number, std::move(process));
}

void DrhookRun::absorb(DrhookRun& other) {
  close_table();
  other.close_table();
  for (auto& [number, process] : other.processes_) add(std::move(process));
}

/// A run overwrites the files of its own processes only, so a folder can hold older ones too.
void DrhookRun::check_one_run() const {
  const Process& first = processes_.begin()->second;
  const auto ended_before = [](const Process& early, const Process& late) {
    constexpr time_t clock_skew_seconds = 60;
    const auto end = seconds_of(early.header.end_time);
    const auto start = seconds_of(late.header.banner.start_time);
    return end && start && *end + clock_skew_seconds < *start;
  };
  for (const auto& [number, other] : processes_) {
    std::string reason;
    if (other.header.banner.ranks != first.header.banner.ranks) {
      reason = fmt::format("they count {} and {} processes", first.header.banner.ranks,
                           other.header.banner.ranks);
    } else if (other.header.cpu_clock != first.header.cpu_clock) {
      reason = "one has wall times and the other CPU times";
    } else if (ended_before(first, other) || ended_before(other, first)) {
      reason = "one ended before the other started";
    } else {
      continue;
    }
    throw Error(fmt::format("{} and {} are not of one run: {}", first.path, other.path, reason));
  }
}

std::unique_ptr<Result> DrhookRun::finish() {
  close_table();
  check_one_run();
  std::vector<std::string> notes;
  const DrhookTable& first = processes_.begin()->second.header;
  if (std::ssize(processes_) < first.banner.ranks) {
    notes.push_back(fmt::format("read the profiles of only {} of the run's {} processes",
                                processes_.size(), first.banner.ranks));
  }
  if (first.cpu_clock)
    notes.emplace_back("the profile has CPU times only, so wall times are unknown");

  std::vector<RankProfile> ranks;
  bool any_short = false;
  for (auto& [number, process] : processes_) {
    const std::int64_t listed = std::ssize(process.rank.timers);
    if (listed < process.header.routines && !std::exchange(any_short, true)) {
      notes.push_back(
          fmt::format("process {} lists {} of its {} routines: its file is cut off, or "
                      "DR_HOOK_PROFILE_LIMIT was set",
                      number, listed, process.header.routines));
    }
    ranks.push_back(std::move(process.rank));
  }
  auto result = std::make_unique<MemoryResult>(std::move(ranks));
  result->notes = std::move(notes);
  return result;
}

}  // namespace timing::logs
