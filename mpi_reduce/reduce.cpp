#include "mpi_reduce/reduce.hpp"

#include <algorithm>

#include "libtiming/profile/encoding.hpp"
#include "mpi_reduce/guard.hpp"
#include "output/snapshots.hpp"

namespace timing::mpi {

Contribution::Contribution(const Transport& ranks, const std::optional<RankProfile>& own)
    : ranks_(ranks), own_(own) {
  if (own) guarded([&] { shares_[0].bytes = encode(*own); });
}

/// Of this rank and the `span - 1` after it. Empty if there is nothing to send.
std::string Contribution::merge_children(int span) const {
  std::optional<Reduction> reduction;
  // A merge that fails halfway would misstate, so all that this rank has merged is left out.
  const auto attempt = [&](auto step) {
    if (reduction && !guarded(step)) reduction.reset();
  };
  guarded([&] { reduction.emplace(); });
  if (own_) attempt([&] { reduction->add(*own_); });
  for (int distance = 1; distance < span; distance *= 2) {
    const Share share = receive_share(ranks_.rank() + distance);
    attempt([&] { add_share(*reduction, share); });
  }
  std::string bytes;
  attempt([&] {
    if (!reduction->partial().rank_info.empty()) bytes = encode(reduction->partial());
  });
  return bytes;
}

void Contribution::merge() {
  const int rank = ranks_.rank();
  if (rank == 0) {
    if (ranks_.size() > 1) shares_[1] = receive_share(1);
    return;
  }
  const int place = rank - 1;  // In the tree, whose root is rank 1.
  const int lowest_bit = place & -place;
  const int parent = place == 0 ? 0 : rank - lowest_bit;
  if (!has_children(rank)) return ranks_.send(parent, shares_[0].bytes);
  const int left = ranks_.size() - rank;
  ranks_.send(parent, merge_children(place == 0 ? left : std::min(lowest_bit, left)));
}

void Contribution::deliver(output::WriterProcess* writer) const {
  const int first = has_children(1) ? 1 : 2;
  if (ranks_.rank() != 0) {
    if (ranks_.rank() < first) return;
    // Waiting to be asked keeps thousands of messages from piling up on rank 0.
    ranks_.await(0);
    return ranks_.send(0, shares_[0].bytes);
  }
  const auto pass_on = [&](output::Kind kind, std::string_view bytes) {
    if (writer != nullptr && !bytes.empty()) writer->send(kind, bytes);
  };
  constexpr int ahead = 16;
  for (int rank = first; rank < std::min(first + ahead, ranks_.size()); ++rank) {
    ranks_.send(rank, {});
  }
  for (const Share& share : shares_) {
    pass_on(share.merged ? output::Kind::partial : output::Kind::rank, share.bytes);
  }
  for (int rank = first; rank < ranks_.size(); ++rank) {
    if (rank + ahead < ranks_.size()) ranks_.send(rank + ahead, {});
    pass_on(output::Kind::rows, ranks_.receive(rank));
  }
}

std::optional<Profile> reduce_statistics(const Transport& ranks,
                                         const std::optional<RankProfile>& own) {
  Contribution contribution(ranks, own);
  contribution.merge();
  std::optional<Profile> profile;
  if (ranks.rank() == 0) guarded([&] { profile = reduce(contribution.shares()); });
  return profile;
}

void reduce_and_write(const Transport& ranks, const std::optional<RankProfile>& own,
                      const output::Destination& destination, output::Occasion occasion) {
  const bool wanted = ranks.any(own && !own->timers.empty()) || !ranks.any(!own);
  // Only now, so that a job killed while it waits for a late rank still leaves its timings.
  const bool at_end = occasion == output::Occasion::end;
  if (at_end && own) guarded(output::stop_snapshots);
  const bool root = ranks.rank() == 0;
  if (!wanted) {
    ranks.barrier();  // Or a rank's last snapshot could come after their removal.
    if (at_end && root) guarded([&] { output::remove_snapshots(destination); });
    return;
  }

  std::optional<output::WriterProcess> writer;  // It starts up while the ranks merge.
  if (root) guarded([&] { writer.emplace(destination); });
  Contribution contribution(ranks, own);
  contribution.merge();
  contribution.deliver(writer ? &*writer : nullptr);
  bool failed = root;
  if (writer) {
    const auto profile = [&] { return reduce(contribution.shares()); };
    guarded([&] { failed = !output::conclude(*writer, profile, occasion); });
  }
  if (!at_end) return;
  if (ranks.any(failed)) {
    if (own) guarded([&] { output::save_instead(*own); });
  } else if (root) {
    guarded([&] { output::remove_snapshots(destination); });
  }
}

}  // namespace timing::mpi
