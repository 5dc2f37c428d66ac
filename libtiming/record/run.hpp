// What is recorded once for the whole process: its rank, its metadata and its problems.
#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>

#include "libtiming/profile/profile.hpp"
#include "libtiming/record/private_api.hpp"

namespace timing::record {

struct alignas(8) Place {
  std::int32_t rank = 0;
  std::int32_t ranks = 1;
};

/// What the launcher's variables say.
Place place_from_launcher();
/// In MPI_COMM_WORLD. Until MPI_Init is seen, the launcher's if the program has an MPI library.
TIMING_PRIVATE Place place();
TIMING_PRIVATE void set_place(Place place);

TIMING_PRIVATE void set_metadata(std::string_view key, std::string_view value) noexcept;

/// Counts a problem. It is stored in the result, and the rank that writes that reports it once.
TIMING_PRIVATE void note_problem(std::string_view kind, std::string_view name,
                                 std::string_view detail = {}) noexcept;

/// Adds the metadata, problems, host and elapsed time.
void describe_run(RankProfile& profile);

/// Writes to a file descriptor. A closed pipe does not end the process.
TIMING_PRIVATE void print(int descriptor, std::string_view text) noexcept;
/// Writes "libtiming: <message>" as one line on stderr.
TIMING_PRIVATE void say(std::string_view message) noexcept;

/// Guards the lists of names, threads and problems. It is safe across fork().
TIMING_PRIVATE std::unique_lock<std::mutex> lock_run();
/// Whether it stays locked for two seconds, as when a signal handler has interrupted its holder.
bool run_lock_is_stuck();

/// Called once, before the first region starts. The library that links the recorder defines it.
void on_first_region();

}  // namespace timing::record
