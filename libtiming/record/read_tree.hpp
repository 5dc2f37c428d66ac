// Reads trees into profiles. Any thread may do so at any time: it stops nobody, and open regions
// count up to that moment.
#pragma once

#include <cstdint>
#include <optional>

#include "libtiming/profile/profile.hpp"
#include "libtiming/record/private_api.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

struct NodeTime {
  Ticks total = 0;
  bool open = false;
};

/// The wall time of one node. For a recursive one, it is in Node::target.
TIMING_PRIVATE NodeTime read_time(const Node& node);

/// One thread's timers, edges, paths, open region and excess over limits, as rank 0 of 1.
TIMING_PRIVATE RankProfile read_tree(const Tree& tree);

struct TimerReading {
  std::int64_t calls = 0;
  std::int64_t total_ns = 0;
  std::int64_t cpu_ns = 0;
  bool open = false;
};

/// One timer over all threads, in time proportional to its paths. Nothing if it was never started.
TIMING_PRIVATE std::optional<TimerReading> read_timer(const Name& name);

}  // namespace timing::record
