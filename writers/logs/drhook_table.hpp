// One process's Dr.Hook profile, as printed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "writers/logs/runs.hpp"

namespace timing::logs {

/// A routine on one thread and, with the option CALLPATH, along one path.
struct DrhookRow {
  std::string name{};
  std::string file{};
  std::vector<std::string> callers{};  ///< Nearest first.
  std::int32_t thread = 0;             ///< From 0.
  std::int64_t calls = unknown;
  std::int64_t self_ns = unknown;
  std::int64_t total_ns = unknown;
  std::int64_t size = unknown;
  std::int64_t size_min = unknown;
  std::int64_t size_max = unknown;
};

struct DrhookTable {
  Banner banner{};
  std::int64_t process = unknown;  ///< From 1.
  std::int64_t routines = unknown;
  std::string end_time{};
  bool cpu_clock = false;
  std::int64_t overhead_ns = unknown;
  std::int64_t peak_memory = unknown;
  std::vector<DrhookRow> rows{};
};

/// Throws Error, naming `path`, if the values are too large to add up.
RankProfile to_rank(const DrhookTable& table, const std::string& path);

}  // namespace timing::logs
