#include "libtiming/profile/share.hpp"

#include "libtiming/profile/encoding.hpp"

namespace timing {

void add_share(Reduction& reduction, const Share& share) {
  if (share.bytes.empty()) return;
  share.merged ? reduction.add(decode<PartialProfile>(share.bytes))
               : reduction.add(decode<RankProfile>(share.bytes));
}

Profile reduce(std::span<const Share> shares) {
  Reduction reduction;
  for (const Share& share : shares) add_share(reduction, share);
  return std::move(reduction).finish();
}

}  // namespace timing
