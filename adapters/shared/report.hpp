// The reports that a program asks an adapter for.
#pragma once

#include <string>
#include <string_view>

#include "libtiming/profile/profile.hpp"
#include "writers/text/tables.hpp"

/// In write_line.f90. Text must go through the program's Fortran unit, which has its own buffer and
/// may have been opened on a file.
extern "C" void timing_write_line(int unit, const char* text, std::size_t length);

namespace timing::adapter {

/// Collective over a Fortran communicator, if MPI is running. Rank 0 gets the table of what `read`
/// gives on each rank, and the others get nothing. Without MPI it is the caller's own table.
std::string collective_table(int comm, RankProfile (*read)(),
                             const text::Options& options) noexcept;

inline void write_lines(int unit, std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    timing_write_line(unit, line.data(), line.size());
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

}  // namespace timing::adapter
