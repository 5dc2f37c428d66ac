#include "mpi_reduce/reduce.hpp"

#include <algorithm>

#include "libtiming/profile/encoding.hpp"
#include "libtiming/profile/reduction.hpp"
#include "libtiming/record/run.hpp"
#include "mpi_reduce/guard.hpp"
#include "output/snapshots.hpp"

namespace timing::mpi {
namespace {

/// Empty if there is nothing to send.
std::string rows_of(const std::optional<RankProfile>& own) {
  std::string bytes;
  if (own) guarded([&] { bytes = encode(*own); });
  return bytes;
}

}  // namespace

std::optional<Profile> reduce_statistics(const Transport& ranks,
                                         const std::optional<RankProfile>& own) {
  if (ranks.rank() % 2 == 1) {
    ranks.send(ranks.rank() - 1, rows_of(own));
    return std::nullopt;
  }
  std::optional<Reduction> reduction;
  // A merge that fails halfway would misstate, so all that this rank has merged is left out.
  const auto merge = [&](auto step) {
    if (reduction && !guarded(step)) reduction.reset();
  };
  guarded([&] { reduction.emplace(); });
  if (own) merge([&] { reduction->add(*own); });

  for (int distance = 1; distance < ranks.size(); distance *= 2) {
    if ((ranks.rank() & distance) != 0) {
      std::string bytes;
      merge([&] {
        if (!reduction->partial().rank_info.empty()) bytes = encode(reduction->partial());
      });
      ranks.send(ranks.rank() - distance, bytes);
      return std::nullopt;
    }
    if (ranks.rank() + distance >= ranks.size()) continue;
    const std::string bytes = ranks.receive(ranks.rank() + distance);
    if (bytes.empty()) continue;
    merge([&] {
      distance == 1 ? reduction->add(decode<RankProfile>(bytes))
                    : reduction->add(decode<PartialProfile>(bytes));
    });
  }
  std::optional<Profile> profile;
  merge([&] { profile = reduction->finish(); });
  return profile;
}

void gather_rows(const Transport& ranks, const std::optional<RankProfile>& own,
                 const Profile* profile, output::WriterProcess* writer) {
  std::string bytes = rows_of(own);
  if (ranks.rank() != 0) {
    // Waiting to be asked keeps thousands of messages from piling up on rank 0.
    ranks.await(0);
    ranks.send(0, bytes);
    return;
  }
  constexpr int ahead = 16;
  for (int rank = 1; rank < std::min(ahead, ranks.size()); ++rank) ranks.send(rank, {});
  const bool begun = guarded([&] { writer->send(encode(*profile)); });
  for (int rank = 0; rank < ranks.size(); ++rank) {
    if (rank + ahead < ranks.size()) ranks.send(rank + ahead, {});
    if (rank > 0) bytes = ranks.receive(rank);
    if (begun && !bytes.empty() && profile->find_rank(rank) != nullptr) writer->send(bytes);
  }
}

void reduce_and_write(const Transport& ranks, const std::optional<RankProfile>& own,
                      const output::Destination& destination, output::Occasion occasion) {
  // The writer starts up while the ranks reduce. It leaves no file unless it is sent a profile.
  std::optional<output::WriterProcess> writer;
  const auto start_writer = [&] {
    if (ranks.rank() == 0 && !writer) guarded([&] { writer.emplace(destination); });
  };
  if (own) start_writer();
  const std::optional<Profile> profile = reduce_statistics(ranks, own);
  const bool wanted =
      profile && (!profile->timers.empty() || std::ssize(profile->rank_info) == ranks.size());
  if (wanted) start_writer();
  const bool writing = !ranks.broadcast(wanted && writer ? "write" : "").empty();

  // Only now, so that a job killed while it waits for a late rank still leaves its timings.
  const bool at_end = occasion == output::Occasion::end;
  if (at_end && own) guarded(output::stop_snapshots);
  if (!writing) {
    ranks.barrier();  // Or a rank's last snapshot could come after their removal.
    if (at_end && profile && !wanted) guarded([&] { output::remove_snapshots(destination); });
    return;
  }
  gather_rows(ranks, own, profile ? &*profile : nullptr, writer ? &*writer : nullptr);
  if (!writer) return;
  guarded([&] {
    if (output::conclude(*writer, *profile, occasion) && at_end)
      output::remove_snapshots(destination);
  });
}

}  // namespace timing::mpi
