// CPU time at a price that suits every region. A reading costs as much as 30 start/stop pairs, so:
//  - a path whose calls are long is read at each start and stop;
//  - each thread also reads one call in every sampling period, whatever its length. These give
//    short paths their ratio of CPU to wall time, and keep a reading close before any call that
//    turns out to be long.
// The kernel adds up all threads for a reading. Where that is slow, the lengths stretch to match.
#pragma once

#include <algorithm>
#include <cstdint>

#include "libtiming/record/shared.hpp"
#include "libtiming/sources/clock.hpp"

namespace timing::record {

using clock::Ticks;

/// A thread's latest reading.
class CpuSampler {
 public:
  CpuSampler();

  /// A start at or after this time takes a reading.
  Ticks deadline() const { return deadline_.peek(); }
  /// From any thread.
  void expire() { deadline_.set(0); }
  /// Calls from this length on are measured; shorter ones only contribute a ratio.
  Ticks long_call() const { return long_call_.peek(); }
  /// Paths whose calls average this length are read at every call.
  Ticks affordable() const { return affordable_; }
  Ticks read_cost() const { return read_cost_; }
  Ticks spent() const { return spent_.get(); }

  struct Reading {
    Ticks at = 0;
    std::int64_t cpu_ns = 0;
  };
  Reading latest() const { return {at_.get(), cpu_ns_.get()}; }
  void read(Ticks now);
  /// Whether the latest reading is so recent that it can serve for a long call too.
  bool fresh(Ticks now) const { return now - at_.get() < std::min(read_cost_, long_call() / 50); }

  /// The CPU time at a moment between two readings, had one thread been running since the first.
  std::int64_t between(Reading before, Ticks moment, std::int64_t after_ns) const;

 private:
  void set_lengths(Ticks read_cost);

  Shared<Ticks> deadline_;
  clock::Scale scale_;
  Ticks period_ = 0;
  Shared<Ticks> long_call_;
  Ticks affordable_ = 0;
  Ticks read_cost_ = 0;
  Ticks cheapest_ = 0;  ///< Of the latest few readings, since any one may be interrupted.
  unsigned readings_ = 0;
  Shared<Ticks> at_;
  Shared<std::int64_t> cpu_ns_;
  Shared<Ticks> spent_;
};

/// One path's CPU time.
class CpuAccount {
 public:
  /// Whether the open call has a CPU time for its start.
  bool stamped() const { return slack_.get() >= 0; }
  /// `slack` is the time between the reading behind `cpu_ns` and the start.
  void stamp(std::int64_t cpu_ns, Ticks slack);
  Ticks slack() const { return slack_.get(); }

  /// Whether a reading at the end of a call would be of use.
  static bool worth_reading(Ticks length, Ticks slack, const CpuSampler& sampler);
  /// Books a stamped call, up to the sampler's latest reading.
  void measure(Ticks length, const CpuSampler& sampler);
  /// Whether the next call should be read at its start.
  bool wants_reading() const { return credit_ > 0; }
  /// Ends a call, measured or not.
  void finish(Ticks length, Ticks total, std::int64_t calls, const CpuSampler& sampler);
  void clear();

  struct Totals {
    std::int64_t measured_ns = 0;
    Ticks measured = 0;  ///< The wall time in which `measured_ns` was used.
    std::int64_t sampled_ns = 0;
    Ticks sampled = 0;
  };
  /// From any thread.
  Totals totals() const;
  /// The same, with an open call that began at `start` and has lasted `length`.
  Totals with_open_call(Totals totals, Ticks start, Ticks length, const CpuSampler& sampler) const;

 private:
  Shared<std::int64_t> start_ns_;
  Shared<Ticks> slack_{-1};
  Shared<std::uint32_t> version_;  ///< Odd while the four below change.
  std::uint32_t credit_ = 1;       ///< Calls to read, paid for by a long one.
  Shared<std::int64_t> measured_ns_;
  Shared<Ticks> measured_;
  Shared<std::int64_t> sampled_ns_;
  Shared<Ticks> sampled_;
};

struct CpuTime {
  std::int64_t cpu_ns = 0;
  std::int64_t estimated_ns = 0;  ///< The wall time that was not measured.
};

CpuTime cpu_time(const CpuAccount::Totals& totals, Ticks total, const clock::Scale& scale);

}  // namespace timing::record
