#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace timing::hdf5 {

/// Makes what HDF5's standard filters shuffle, deflate and fletcher32 read back, many times faster
/// than they would. Shuffled timings are runs of one byte or noise, so the deflate stream packs the
/// runs and stores the rest.
class ChunkEncoder {
 public:
  /// Shuffles elements of `words` 64-bit words each; for 0 it does not shuffle. The result is valid
  /// until the next call.
  std::span<const std::uint8_t> encode(std::span<const std::byte> chunk, std::size_t words);
  /// For values among unknowns, which are not shuffled: each would break eight runs, not one.
  std::span<const std::uint8_t> encode_sparse(std::span<const std::int64_t> chunk);

 private:
  std::uint8_t* room_for(std::size_t bytes);
  std::span<const std::uint8_t> seal(std::uint8_t* end);

  std::vector<std::uint8_t> shuffled_;
  std::vector<std::uint8_t> encoded_;
};

}  // namespace timing::hdf5
