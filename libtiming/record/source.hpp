// How optional measurements join the recorder. Each one is a file under libtiming/sources/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "libtiming/profile/profile.hpp"
#include "libtiming/record/private_api.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

class Source {
 public:
  virtual ~Source() = default;

  // Events come on the timing thread, and only to a source that listens.

  /// Before the clock is read and `node` is entered.
  virtual void starting(const Tree& /*tree*/, const Node& /*node*/) {}
  /// After the clock is read and `node` is left. `overlapped` regions inside it carry on.
  virtual void stopped(const Tree& /*tree*/, const Node& /*node*/, Ticks /*length*/,
                       std::size_t /*overlapped*/) {}

  /// To every source: all trees are about to be discarded.
  virtual void starting_over() {}
  /// On the tree's thread, to every source: the discarded tree's values are about to be cleared.
  virtual void clearing(const Tree& /*tree*/) {}

  // Readings come from any thread, while others go on timing.

  /// On the host's own thread, before a reading for a result. Never before a snapshot.
  virtual void flush() {}
  /// Adds metrics to `by_node`, whose rows are Node::index. The tree may have grown beyond them.
  /// Timers, edges, paths and threads follow from these, as MetricInfo says.
  virtual void annotate(const Tree& /*tree*/, Table<std::int64_t>& /*by_node*/) {}
  /// Adds what belongs to the whole rank.
  virtual void annotate(RankProfile& /*profile*/) {}
};

/// The source must live as long as the process.
TIMING_PRIVATE void add_source(Source& source);
/// Also sends it every start and stop, which takes all threads off the hot path. A thread that is
/// timing already joins within a millisecond.
TIMING_PRIVATE void add_listener(Source& source);

std::span<Source* const> sources();
std::span<Source* const> listeners();

/// Adds the sources that the environment asks for. Called once, before the first region or reading.
void start_sources();

}  // namespace timing::record
