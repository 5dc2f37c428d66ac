// The reduction. All calls are collective, and a rank that fails locally still takes part.
#pragma once

#include <optional>

#include "libtiming/profile/profile.hpp"
#include "mpi_reduce/transport.hpp"
#include "output/report.hpp"

namespace timing::mpi {

/// Merges up a binomial tree, in log2(P) rounds; its leaves, the odd ranks, send their rows as they
/// are. Only rank 0 gets a profile. A rank without data of its own is missing from it.
std::optional<Profile> reduce_statistics(const Transport& ranks,
                                         const std::optional<RankProfile>& own);

/// Sends the writer the profile and then each rank's rows, of which rank 0 holds only a few at a
/// time. Only rank 0 passes a profile and a writer.
void gather_rows(const Transport& ranks, const std::optional<RankProfile>& own,
                 const Profile* profile, output::WriterProcess* writer);

/// Both steps, and the file. Rank 0's destination counts. Nothing is written if no rank has a timer
/// and some have no data.
void reduce_and_write(const Transport& ranks, const std::optional<RankProfile>& own,
                      const output::Destination& destination, output::Occasion occasion);

}  // namespace timing::mpi
