// The optional sources. Each start function adds its source if the environment asks for it.
#pragma once

#include <cstdint>
#include <string_view>

#include "libtiming/record/private_api.hpp"

namespace timing::record {

/// Call this before the process's last reading for a result. The process stops taking a share of
/// its node's energy, and adds its calls to the timeline of `job`, which is the same on all ranks.
/// It does nothing the second time.
TIMING_PRIVATE void finish_sources(std::string_view job) noexcept;

void start_memory();
/// The process's resident size now.
std::int64_t resident_bytes();

void start_energy();
void finish_energy();

void start_checks();
void start_trace();
void start_ranges();

void start_timeline();
void finish_timeline(std::string_view job);

}  // namespace timing::record
