// The last timing table of one run of CP2K, or of another program that uses DBCSR.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "writers/logs/runs.hpp"

namespace timing::logs {

/// In nanoseconds, or in microjoules.
struct DbcsrCost {
  std::int64_t average = unknown;  ///< Over all ranks, with absent ones as zero.
  std::int64_t maximum = unknown;
};

struct DbcsrRow {
  std::string name{};
  std::int64_t calls = unknown;  ///< The maximum.
  double depth = not_known;      ///< ASD, the average stack depth.
  DbcsrCost self{};
  DbcsrCost total{};
  std::int32_t max_rank = no_rank;  ///< Of the self cost.
  bool open = false;                ///< Still running at the report, so its costs are unknown.
};

class DbcsrRun final : public Run {
 public:
  bool has_table() const override { return !times.empty(); }
  std::unique_ptr<Result> finish() override;

  std::vector<DbcsrRow> times;
  std::vector<DbcsrRow> energies;
  std::int64_t tables = 0;  ///< Of times.
  bool closed = false;      ///< The rule under the last one is there.

 private:
  std::int32_t ranks() const;
  Profile to_profile(std::vector<std::string>& notes) const;
};

}  // namespace timing::logs
