#include "output/ending.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>

#include "libtiming/profile/reduction.hpp"
#include "libtiming/record/capture.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/threads.hpp"
#include "libtiming/sources/sources.hpp"
#include "output/launcher.hpp"
#include "output/report.hpp"
#include "output/snapshots.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/snapshot/snapshot.hpp"
#include "writers/text/names.hpp"

namespace timing::output {
namespace {

constinit std::atomic<bool> delivered = false;

bool is_forked_child() {
  static const pid_t loaded_in = getpid();
  return getpid() != loaded_in;
}

[[gnu::constructor]] void note_process() { is_forked_child(); }

/// How many ranks have saved their last state, this one included. NFS can lose a count between
/// hosts; the parts then stay, and read as one result all the same.
off_t count_finished(const Destination& destination) {
  const Descriptor tally(snapshot::parts_folder(destination.path) / (destination.run + ".finished"),
                         O_WRONLY | O_CREAT | O_APPEND);
  return tally && tally.write(".") ? lseek(tally.get(), 0, SEEK_CUR) : 0;
}

void merge_parts(const Destination& destination) {
  const auto profile = [&] {
    return snapshot::open_run(snapshot::parts_folder(destination.path), destination.run)->profile();
  };
  WriterProcess writer(destination, WriterProcess::Input::parts);
  if (conclude(writer, profile, Occasion::end)) remove_snapshots(destination);
}

void save_part(const RankProfile& rank, const Destination& destination, std::string_view reason) {
  try {
    save_final(rank);
  } catch (const Error& error) {
    // Every rank's table would flood the log.
    if (rank.info().rank == 0) print_instead(error.what(), reduce(rank));
    return;
  }
  const off_t finished = count_finished(destination);
  if (finished == 1) {
    record::say(text::printable(fmt::format("{}, so each rank saves its timings in {}", reason,
                                            snapshot::parts_folder(destination.path).string())));
  }
  if (finished == rank.ranks) merge_parts(destination);
}

bool can_end() {
  if (is_forked_child() || record::disabled() || delivered) return false;
  if (!record::run_lock_is_stuck()) return true;
  delivered = true;
  record::say("the program ended in the middle of a call to libtiming; only its snapshots remain");
  return false;
}

/// Runs after the host's exit handlers and static destructors.
[[gnu::destructor]] void end_at_exit() {
  if (can_end() && !record::all_trees().empty()) end_without_reduction(init_not_seen);
}

}  // namespace

void mark_delivered() { delivered = true; }

void end_without_reduction(std::string_view reason) noexcept try {
  if (!can_end() || delivered.exchange(true)) return;
  record::finish_sources(launcher().job);
  RankProfile rank = record::capture(record::Purpose::result);
  stop_snapshots();
  const auto [destination, place] = membership();
  rank.place(place.rank, place.ranks);
  if (place.ranks > 1) {
    save_part(rank, destination, reason);
  } else if (write_alone(rank, destination, Occasion::end)) {
    remove_snapshots(destination);
  } else {
    save_instead(rank);
  }
} catch (const std::exception& error) {
  record::say(error.what());
}

}  // namespace timing::output

void timing::record::on_first_region() {
  if (!output::is_forked_child()) output::start_snapshots();
}
