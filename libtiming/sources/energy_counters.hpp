// The energy counters of this node.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace timing::record {

struct EnergyCounter {
  std::string identity;       ///< The same in every process that sees this counter.
  std::int64_t range_uj = 0;  ///< Where it wraps; 0 if it does not.
  std::function<std::optional<std::int64_t>()> read_uj;
};

void note_energy_problem(const std::string& detail);

/// The readable counters that TIMING_ENERGY asks for. No two cover the same hardware. What is asked
/// for and missing is noted.
std::vector<EnergyCounter> find_energy_counters();

}  // namespace timing::record
