#include "output/snapshots.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "libtiming/profile/encoding.hpp"
#include "libtiming/profile/result.hpp"
#include "libtiming/record/background.hpp"
#include "libtiming/record/capture.hpp"
#include "libtiming/record/held_signal.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/clock.hpp"
#include "output/schedule.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/text/names.hpp"

namespace timing::output {
namespace {

using Seconds = std::chrono::duration<double>;

struct Snapshots {
  const std::int64_t started_ns = clock::monotonic_ns();

  std::mutex mutex;
  std::condition_variable changed;
  std::optional<Membership> joined;
  bool started = false;
  bool stopped = false;
  bool writing = false;

  // These belong to whoever set `writing`.
  snapshot::PartWriter writer;
  std::optional<Destination> saved_to;
  bool complained = false;

  double elapsed() const { return static_cast<double>(clock::monotonic_ns() - started_ns) / 1e9; }
};

Snapshots& snapshots() {
  static Snapshots& instance = *new Snapshots;
  return instance;
}

[[gnu::constructor]] void note_start() { snapshots(); }

void save(snapshot::PartWriter& writer, const Destination& to, const RankProfile& rank) {
  const std::string host = text::replaced(rank.info().host, "/", '_');
  writer.save(snapshot::part_path(to.path, to.run, host), rank.info().rank, encode(rank));
}

void take_snapshot(Snapshots& state) {
  const Membership member = membership();
  const Destination& to = member.destination;
  try {
    RankProfile rank = record::capture(record::Purpose::snapshot);
    rank.place(member.place.rank, member.place.ranks);
    save(state.writer, to, rank);
    // Ranks that still save under the old name make their files again.
    if (state.saved_to && state.saved_to->run != to.run) remove_snapshots(*state.saved_to);
    state.saved_to = to;
  } catch (const std::exception& error) {
    if (member.place.rank != 0 || std::exchange(state.complained, true)) return;
    record::say("no snapshot was saved: " + text::printable(error.what()));
  }
}

Schedule read_schedule(const Snapshots& state) {
  Schedule schedule{record::number_setting("TIMING_SNAPSHOT_SECONDS"), {}, record::place().rank};
  if (const auto end = record::number_setting("SLURM_JOB_END_TIME")) {
    const double left = *end - static_cast<double>(clock::calendar_ns()) / 1e9;
    if (left > 0) schedule.time_limit = state.elapsed() + left;
  }
  return schedule;
}

void keep_saving(Snapshots& state, Schedule schedule) {
  std::unique_lock lock(state.mutex);
  for (double previous = 0; !state.stopped && record::host_is_running();) {
    schedule.rank = record::place().rank;
    const double wait = schedule.next(previous) - state.elapsed();
    if (wait > 0) {
      state.changed.wait_for(lock, Seconds(std::min(wait, 5.0)));
      continue;
    }
    previous = state.elapsed();
    state.writing = true;
    lock.unlock();
    take_snapshot(state);
    lock.lock();
    state.writing = false;
    state.changed.notify_all();
  }
}

/// Returns false if a snapshot is stuck in the file system.
bool stop(Snapshots& state) {
  std::unique_lock lock(state.mutex);
  const bool first = !std::exchange(state.stopped, true);
  state.changed.notify_all();
  return state.changed.wait_for(lock, Seconds(first ? 2 : 0), [&] { return !state.writing; });
}

}  // namespace

Membership membership() {
  {
    const std::lock_guard lock(snapshots().mutex);
    if (snapshots().joined) return *snapshots().joined;
  }
  const record::Place place = record::place();
  return {place.ranks == 1 ? own_destination() : job_destination(), place};
}

void join(Membership membership) {
  const std::lock_guard lock(snapshots().mutex);
  snapshots().joined = std::move(membership);
}

void start_snapshots() {
  Snapshots& state = snapshots();
  {
    const std::lock_guard lock(state.mutex);
    if (std::exchange(state.started, true) || state.stopped || record::disabled()) return;
  }
  const Schedule schedule = read_schedule(state);
  if (schedule.interval == 0) return;
  record::run_in_background("timing-snapshot",
                            [&state, schedule] { keep_saving(state, schedule); });
}

void stop_snapshots() {
  Snapshots& state = snapshots();
  if (!stop(state) || !state.saved_to) return;
  if (state.saved_to->run != membership().destination.run) remove_snapshots(*state.saved_to);
}

void remove_snapshots(const Destination& destination) {
  snapshot::remove_parts(destination.path, destination.run);
}

void save_final(const RankProfile& rank) {
  const record::HeldSignal file_too_large(SIGXFSZ);
  snapshot::PartWriter spare;
  try {
    save(stop(snapshots()) ? snapshots().writer : spare, membership().destination, rank);
  } catch (const Error&) {
    file_too_large.discard();
    throw;
  }
}

void save_instead(const RankProfile& rank) {
  try {
    save_final(rank);
  } catch (const Error&) {
    return;  // The user has been told of the result's failure, which mostly has the same cause.
  }
  if (rank.info().rank != 0) return;
  const auto folder = snapshot::parts_folder(membership().destination.path);
  record::say(text::printable("timing-summary reads the whole result from " + folder.string()));
}

}  // namespace timing::output
