// Counts a counter once, however many of a user's processes read it, and with no message between
// them. They keep a ledger in /dev/shm. Whoever reads the counter divides its rise equally among
// the members of that moment, and a process reads it as it joins and as it leaves.
#pragma once

#include <cstdint>
#include <filesystem>

#include "libtiming/sources/energy_counters.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::record {

/// For one thread at a time, and one object for each counter in a process.
class EnergyShare {
 public:
  explicit EnergyShare(EnergyCounter counter) : counter_(std::move(counter)) {}

  /// False, with the problem noted, if the ledger cannot be used.
  bool join();
  /// The process's share since it last asked. The counter is not read again if any member did so
  /// within `fresh_ns`. What cannot be had now comes with the next call.
  std::int64_t take_uj(std::int64_t fresh_ns);
  /// Returns the last of the share.
  std::int64_t leave();

 private:
  struct Ledger;
  class Turn;

  bool settle(Ledger& ledger) const;
  void drop_if_dead(Ledger& ledger, std::size_t seat) const;
  bool take_seat(Ledger& ledger);

  EnergyCounter counter_;
  std::filesystem::path path_;
  Descriptor file_;
  std::size_t seat_ = 0;
  std::int64_t taken_uj_ = 0;  ///< Of Ledger::each_uj.
};

}  // namespace timing::record
