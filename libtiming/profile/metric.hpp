// What is measured. The reduction, the encoding and the result file are all driven by the two
// tables here, so a new quantity needs one line at the end of one of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace timing {

/// Measured values are never negative; this one stands for "not measured".
inline constexpr std::int64_t unknown = -1;

/// A quantity kept for a timer, an edge, a path or a bin of steps.
enum class Metric : std::uint8_t {
  calls,
  total,
  self,
  cpu,
  cpu_estimated,
  shortest,
  longest,
  depth_sum,
  threads,
  thread_sum,
  gpu,
  gpu_calls,
  energy,
  energy_self,
  memory_growth,
  size,
  size_min,
  size_max,
  mpi,
  useful,
  cpu_self,
};

/// How two values of a metric become one.
enum class Combine : std::uint8_t { sum, min, max };

struct MetricInfo {
  Metric metric;
  std::string_view name;  ///< Fixed for ever: result files use it.
  std::string_view unit;
  Combine over_paths;
  Combine over_threads;
  bool inclusive;  ///< Covers callees, so only the outermost instance of a recursion counts.
  std::string_view meaning;
};

// clang-format off
inline constexpr auto metrics = std::to_array<MetricInfo>({
  {Metric::calls, "calls", "1", Combine::sum, Combine::sum, false, "entries, summed over threads"},
  {Metric::total, "total", "ns", Combine::sum, Combine::max, true, "wall time with callees, on the slowest thread"},
  {Metric::self, "self", "ns", Combine::sum, Combine::max, false, "wall time without callees, on the slowest thread"},
  {Metric::cpu, "cpu", "ns", Combine::sum, Combine::max, true, "CPU time of the whole process while the region was open"},
  {Metric::cpu_estimated, "cpu_estimated", "ns", Combine::sum, Combine::max, true, "the part of total for which CPU time is an estimate"},
  {Metric::shortest, "shortest", "ns", Combine::min, Combine::min, false, "wall time of the shortest call"},
  {Metric::longest, "longest", "ns", Combine::max, Combine::max, false, "wall time of the longest call"},
  {Metric::depth_sum, "depth_sum", "1", Combine::sum, Combine::sum, false, "stack depth summed over calls; outermost is 1"},
  {Metric::threads, "threads", "1", Combine::max, Combine::sum, false, "threads that ran the timer"},
  {Metric::thread_sum, "thread_sum", "ns", Combine::sum, Combine::sum, true, "wall time with callees, summed over threads"},
  {Metric::gpu, "gpu", "ns", Combine::sum, Combine::max, true, "device time between start and stop on the caller's stream"},
  {Metric::gpu_calls, "gpu_calls", "1", Combine::sum, Combine::sum, false, "calls timed on a device"},
  {Metric::energy, "energy", "uJ", Combine::sum, Combine::sum, true, "this rank's share of the energy used, with callees"},
  {Metric::energy_self, "energy_self", "uJ", Combine::sum, Combine::sum, false, "this rank's share of the energy used, without callees"},
  {Metric::memory_growth, "memory_growth", "B", Combine::sum, Combine::sum, false, "growth of the peak resident size while innermost"},
  {Metric::size, "size", "B", Combine::sum, Combine::sum, false, "bytes of MPI calls, or sizes given to Dr.Hook"},
  {Metric::size_min, "size_min", "B", Combine::min, Combine::min, false, "smallest size of one call"},
  {Metric::size_max, "size_max", "B", Combine::max, Combine::max, false, "largest size of one call"},
  {Metric::mpi, "mpi", "ns", Combine::sum, Combine::max, true, "the part of total spent in MPI calls"},
  {Metric::useful, "useful", "ns", Combine::sum, Combine::max, true, "the part of total spent outside MPI calls"},
  {Metric::cpu_self, "cpu_self", "ns", Combine::sum, Combine::max, false, "CPU time without callees; only from a Dr.Hook log"},
});
// clang-format on

/// A quantity kept once for each rank.
enum class Fact : std::uint8_t {
  elapsed,
  threads,
  overhead,
  saved_at,
  peak_memory,
  gpu_memory,
  energy,
  mpi,
  useful,
  steps,
};

struct FactInfo {
  Fact fact;
  std::string_view name;  ///< Fixed for ever: result files use it.
  std::string_view unit;
  std::string_view meaning;
};

// clang-format off
inline constexpr auto facts = std::to_array<FactInfo>({
  {Fact::elapsed, "elapsed", "ns", "wall time from the start of the process to the reading of its timers"},
  {Fact::threads, "threads", "1", "threads that timed a region"},
  {Fact::overhead, "overhead", "ns", "estimated cost of timing on the busiest thread"},
  {Fact::saved_at, "saved_at", "ns", "when an unfinished rank was last saved, since 1970 UTC"},
  {Fact::peak_memory, "peak_memory", "B", "peak resident size"},
  {Fact::gpu_memory, "gpu_memory", "B", "most device memory seen in use"},
  {Fact::energy, "energy", "uJ", "this rank's share of the energy used; the shares add up to the job's"},
  {Fact::mpi, "mpi", "ns", "time in MPI calls"},
  {Fact::useful, "useful", "ns", "time outside MPI calls, between MPI_Init and MPI_Finalize"},
  {Fact::steps, "steps", "1", "time steps marked"},
});
// clang-format on

constexpr std::size_t index_of(Metric metric) { return static_cast<std::size_t>(metric); }
constexpr std::size_t index_of(Fact fact) { return static_cast<std::size_t>(fact); }
constexpr const MetricInfo& info(Metric metric) { return metrics[index_of(metric)]; }
constexpr const FactInfo& info(Fact fact) { return facts[index_of(fact)]; }

/// An unknown operand leaves the other as it is.
constexpr std::int64_t combine(Combine how, std::int64_t left, std::int64_t right) {
  if (left == unknown) return right;
  if (right == unknown) return left;
  if (how == Combine::sum) return left + right;
  return (how == Combine::min) == (left < right) ? left : right;
}

}  // namespace timing
