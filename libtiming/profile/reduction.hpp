// The one merge, shared by the MPI reduction, the recovery of unfinished jobs and log import.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "libtiming/profile/profile.hpp"
#include "libtiming/profile/shape_builder.hpp"

namespace timing {

/// Exact statistics of some ranks, on their way to the root.
struct PartialProfile : BasicProfile<Accumulator> {
  /// The rank that each entry of `metadata` came from.
  std::map<std::string, std::int32_t> metadata_ranks;
  bool operator==(const PartialProfile&) const = default;
};

/// Any order and grouping of the same ranks finishes as the same Profile. No rank may come twice.
class Reduction {
 public:
  Reduction() = default;
  Reduction(const Reduction&) = delete;
  Reduction& operator=(const Reduction&) = delete;

  void add(const RankProfile& rank);
  void add(const PartialProfile& ranks);

  const PartialProfile& partial() const { return partial_; }

  /// Timers come in order of first use; edges by caller and callee; paths depth first, with
  /// siblings in timer order; steps by timer and bin, the run's last.
  Profile finish() &&;

 private:
  template <class Cell, class Lift>
  void add_tables(const BasicProfile<Cell>& other, Lift lift);
  void add_metadata(const std::string& key, const std::string& value, std::int32_t rank);
  void add_problems(const std::vector<Problem>& problems);

  PartialProfile partial_;
  ShapeBuilder builder_{partial_};
  RowFinder problems_;
};

Profile reduce(std::span<const RankProfile> ranks);
inline Profile reduce(const RankProfile& rank) { return reduce({&rank, 1}); }

}  // namespace timing
