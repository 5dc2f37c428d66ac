// The reduction. All calls are collective, and a rank that fails locally still takes part.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "libtiming/profile/share.hpp"
#include "mpi_reduce/transport.hpp"
#include "output/report.hpp"

namespace timing::mpi {

/// One rank's part in a reduction. A rank without data of its own is missing from the result.
class Contribution {
 public:
  /// Both arguments must outlive this object.
  Contribution(const Transport& ranks, const std::optional<RankProfile>& own);

  /// Merges the ranks above 0 up a binomial tree, in log2(P) rounds.
  void merge();
  /// After merge(), on rank 0: its own timings, and those of all the others.
  const std::array<Share, 2>& shares() const { return shares_; }
  /// After merge(): sends the shares and then the rows that they lack, of which rank 0 holds one
  /// rank's at a time. Only rank 0 passes a writer.
  void deliver(output::WriterProcess* writer) const;

 private:
  bool has_children(int rank) const { return rank % 2 == 1 && rank + 1 < ranks_.size(); }
  Share receive_share(int from) const { return {has_children(from), ranks_.receive(from)}; }
  std::string merge_children(int span) const;

  const Transport& ranks_;
  const std::optional<RankProfile>& own_;
  std::array<Share, 2> shares_;
};

/// Only rank 0 gets a profile.
std::optional<Profile> reduce_statistics(const Transport& ranks,
                                         const std::optional<RankProfile>& own);

/// Rank 0's destination counts. Nothing is written if no rank has a timer and some have no data.
void reduce_and_write(const Transport& ranks, const std::optional<RankProfile>& own,
                      const output::Destination& destination, output::Occasion occasion);

}  // namespace timing::mpi
