#include "writers/logs/qe_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "writers/text/numbers.hpp"

namespace timing::logs {
namespace {

/// More text than this between two clock lines is not a heading, but the program at work.
constexpr std::uint64_t widest_gap_in_table = 2000;

RankProfile to_rank(const std::vector<QeClock>& clocks) {
  RankProfile rank;
  for (const QeClock& clock : clocks) rank.timers.push_back({clock.label});
  rank.fit_tables();
  for (Index row = 0; row < clocks.size(); ++row) {
    const auto set = [&](Metric metric, std::int64_t value) {
      if (value != unknown) rank.timer_values.edit(row, metric) = value;
    };
    set(Metric::calls, clocks[row].calls);
    set(Metric::total, clocks[row].wall_ns);
    set(Metric::cpu, clocks[row].cpu_ns);
    set(Metric::gpu, clocks[row].gpu_ns);
    set(Metric::gpu_calls, clocks[row].gpu_calls);
  }
  return rank;
}

}  // namespace

QeClock& QeClocks::update(const QeClock& clock) {
  const Index row =
      finder_.find_or_add(std::hash<std::string>{}(clock.label), static_cast<Index>(clocks_.size()),
                          [&](Index at) { return clocks_[at].label == clock.label; });
  if (row == clocks_.size()) return clocks_.emplace_back(clock);
  QeClock& stored = clocks_[row];
  const bool is_repeat = !clock.is_program && clock.wall_ns == stored.wall_ns;
  const std::int64_t printings = stored.printings + clock.printings - (is_repeat ? 1 : 0);
  stored = clock;
  stored.printings = printings;
  return stored;
}

QeClock& QeRun::add(const QeClock& clock) {
  if (clock.offset > last_offset_ + widest_gap_in_table) table_offset_ = clock.offset;
  last_offset_ = clock.offset;
  if (!clock.is_program) return recent_.update(clock);
  settle();
  program_ = clock;
  return settled_.update(clock);
}

bool QeRun::ends_before(const QeClock& program) const {
  if (!program_.is_program) return false;
  return program.label != program_.label ||
         (program.wall_ns != unknown && program.wall_ns < program_.wall_ns);
}

std::vector<QeClock> QeRun::take_recent() { return std::move(std::exchange(recent_, {}).all()); }

void QeRun::settle() {
  if (settled_.all().empty()) std::swap(settled_, recent_);
  for (const QeClock& clock : take_recent()) settled_.update(clock);
}

QeRun::Ending QeRun::ending() const {
  if (job_done) return Ending::finished;
  // pw.x and cp.x print their own clock at the end only.
  if (banner.program == "PWSCF" || banner.program == "CP") {
    return program_.is_program ? Ending::finished : Ending::cut;
  }
  // ph.x prints its own as it goes, and that of its setup in the last table.
  if (banner.program == "PHONON") {
    const auto is_setup = [](const QeClock& clock) { return clock.label == "phq_setup"; };
    return std::any_of(settled_.all().begin(), settled_.all().end(), is_setup) ? Ending::unclear
                                                                               : Ending::cut;
  }
  return announced || !program_.is_program ? Ending::unclear : Ending::finished;
}

std::vector<std::string> QeRun::notes(Ending end) const {
  std::vector<std::string> all;
  std::int64_t printings = 0;
  std::vector<const QeClock*> early;
  for (const QeClock& clock : settled_.all()) {
    printings = std::max(printings, clock.printings);
    if (clock.offset < table_offset_) early.push_back(&clock);
  }
  if (end == Ending::cut) {
    all.emplace_back(
        "the job was cut off or is still running; these are the clocks printed so far");
  } else if (end == Ending::unclear && announced) {
    all.emplace_back("there is no JOB DONE line, so the job may have been cut off");
  } else if (end == Ending::unclear) {
    all.emplace_back("the table lacks the line for the whole program, so it may be cut off");
  }
  if (printings > 1) {
    all.push_back(
        fmt::format("the table is printed {} times, whole or in part; took each clock's last value",
                    printings));
  }
  if (!early.empty()) {
    all.push_back(
        fmt::format("the last table lacks {} printed earlier, such as {}; took the "
                    "earlier values, which may be too small",
                    text::counted(std::ssize(early), "clock"), early.front()->label));
  }
  if (banner.ranks > 1) {
    all.push_back(
        fmt::format("QE prints the clocks of only the first of its {} ranks", banner.ranks));
  }
  return all;
}

std::unique_ptr<Result> QeRun::finish() {
  settle();
  const Ending end = ending();
  const bool finished = end != Ending::cut;
  if (banner.program.empty()) banner.program = program_.label;

  std::vector<QeClock> clocks = settled_.all();
  std::stable_partition(clocks.begin(), clocks.end(),
                        [](const QeClock& clock) { return clock.is_program; });
  RankProfile rank = to_rank(clocks);
  rank.metadata = banner.metadata("qe");
  rank.info().finished = finished;
  rank.info()[Fact::elapsed] = program_.wall_ns;
  if (!finished) rank.problems.push_back({cut_off});
  rank.place(0, banner.states_ranks() ? static_cast<std::int32_t>(banner.ranks) : 1);

  auto result = std::make_unique<MemoryResult>(std::vector{std::move(rank)});
  result->notes = notes(end);
  return result;
}

}  // namespace timing::logs
