// What a job tells its user.
#pragma once

#include <functional>
#include <string_view>

#include "libtiming/profile/profile.hpp"
#include "libtiming/record/private_api.hpp"
#include "output/writer_process.hpp"

namespace timing::output {

/// Whether a result is the run's last word, or one that the program asked for along the way.
enum class Occasion { end, request };

/// Waits for the writer and names the file. If there is none it says why, and prints the table so
/// that the numbers are not lost. At the end it also reports the problems, and prints the tables
/// of TIMING_REPORT. It calls `profile` only for a table. Returns whether the file was written.
TIMING_PRIVATE bool conclude(WriterProcess& writer, const std::function<Profile()>& profile,
                             Occasion occasion);

/// Says why the timings are not in a file, and prints them on stderr.
void print_instead(std::string_view cause, Profile profile);

/// Writes a result that has this rank alone.
TIMING_PRIVATE bool write_alone(const RankProfile& rank, const Destination& destination,
                                Occasion occasion);

}  // namespace timing::output
