#pragma once

#include "libtiming/profile/result.hpp"
#include "writers/hdf5/output.hpp"

namespace timing::hdf5 {

/// Writes each rank's own rows, and /index. The groups of per_rank_tables must exist.
void write_ranks(Output& output, hid_t root, const Profile& profile, const RankStream& next);

}  // namespace timing::hdf5
