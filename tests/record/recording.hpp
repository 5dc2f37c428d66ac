// A fresh tree under an injected clock.
#pragma once

#include <timing/testing.h>
#include <timing/timing.hpp>

#include <atomic>
#include <string_view>

#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/threads.hpp"
#include "output/ending.hpp"
#include "output/snapshots.hpp"

namespace timing::test {

inline constexpr std::int64_t second = 1'000'000'000;
inline constexpr std::int64_t microsecond = 1000;

class Recording {
 public:
  static inline std::atomic<std::int64_t> wall_ns = 0;
  static inline std::atomic<std::int64_t> cpu_ns = 0;
  static inline std::atomic<std::int64_t> cpu_reads = 0;

  Recording() {
    [[maybe_unused]] static const bool once = [] {
      timing_set_clock([] { return wall_ns.load(); }, [] { return ++cpu_reads, cpu_ns.load(); });
      output::mark_delivered();
      output::stop_snapshots();
      return true;
    }();
    record::start_over();
    tree_ = record::this_tree();
  }

  static void advance(std::int64_t wall, std::int64_t cpu) {
    wall_ns += wall;
    cpu_ns += cpu;
  }
  static void advance(std::int64_t ns) { advance(ns, ns); }

  static void call(std::string_view name, std::int64_t wall, std::int64_t cpu) {
    start(name);
    advance(wall, cpu);
    stop(name);
  }

  const record::Tree& tree() const { return *tree_; }
  RankProfile read() const { return record::read_tree(*tree_); }

 private:
  record::Tree* tree_;
};

inline std::int64_t value(const RankProfile& rank, std::string_view name, Metric metric) {
  return rank.timer_values.at(rank.find_timer(name).value(), metric);
}

}  // namespace timing::test
