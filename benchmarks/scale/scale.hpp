#pragma once

#include <filesystem>
#include <string_view>

namespace timing::bench {

/// One rank's part in timing the real reduction and writer, and in checking every value. `sets` is
/// "equal" or "differing". The baseline is DBCSR's way, nine collectives for each timer; it is run
/// for two timers and scaled to all.
void run_at_scale(int paths, std::string_view sets, const std::filesystem::path& file);

/// The calling rank's: its resident size if it is a process, and its heap if it is simulated.
double peak_megabytes();

}  // namespace timing::bench
