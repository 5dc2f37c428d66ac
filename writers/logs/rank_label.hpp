// The labels that launchers put before each rank's output.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libtiming/profile/metric.hpp"

namespace timing::logs {

struct Unlabelled {
  std::string_view text;
  std::int64_t rank = unknown;
};

/// The line as its program wrote it, without NUL bytes, colour codes and trailing blanks. Knows
/// "12: " (srun), "[12] " (MPICH, Intel MPI) and "[1,12]<stdout>:" (Open MPI). The text may lie in
/// `storage`.
Unlabelled remove_label(std::string_view line, std::string& storage);

}  // namespace timing::logs
