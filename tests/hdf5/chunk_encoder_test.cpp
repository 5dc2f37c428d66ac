#include <doctest/doctest.h>

#include <random>

#include "tests/support/scratch.hpp"
#include "writers/hdf5/input.hpp"
#include "writers/hdf5/output.hpp"

namespace timing::hdf5 {
namespace {

/// Through our encoder, and back through HDF5's filters, which verify both checksums.
void check_chunks(const std::vector<std::vector<std::int64_t>>& chunks) {
  const test::Scratch scratch;
  File file(scratch / "a.h5", File::Mode::create);
  Output output(file);
  for (std::size_t at = 0; at < chunks.size(); ++at) {
    const std::array<hsize_t, 1> size{chunks[at].size()};
    const std::string name = std::to_string(at);
    output.write_integers(output.sparse_integers(file.id(), name, size, size),
                          std::array<hsize_t, 1>{0}, chunks[at]);
    CHECK(Dataset(file.id(), "", name, 1).integers(0, size[0], any_value) == chunks[at]);
  }
}

TEST_CASE("runs of every length and byte are encoded") {
  std::vector<std::vector<std::int64_t>> chunks;
  for (std::int64_t length = 1; length < 600; ++length) {
    chunks.emplace_back(length, 0x01FF00908F7E5500 + length % 256);
  }
  check_chunks(chunks);
}

TEST_CASE("mixtures of runs and noise are encoded") {
  std::mt19937_64 random(1);
  std::vector<std::vector<std::int64_t>> chunks(200);
  for (auto& chunk : chunks) {
    for (auto pieces = 1 + random() % 30; pieces > 0; --pieces) {
      const std::uint64_t base = random();
      const std::uint64_t noisy_bits = random() % 2 == 0 ? 0 : ~0ULL >> random() % 64;
      for (auto left = 1 + random() % 40; left > 0; --left) {
        chunk.push_back(static_cast<std::int64_t>(base ^ (random() & noisy_bits)));
      }
    }
  }
  auto& noise = chunks.emplace_back(40'000);  // More than a stored block holds.
  for (auto& value : noise) value = static_cast<std::int64_t>(random());
  for (const std::size_t gap : {9, 10, 64}) {  // Sparse ones are not shuffled.
    auto& sparse = chunks.emplace_back(8192, -1);
    for (std::size_t at = 3; at < sparse.size(); at += gap)
      sparse[at] = static_cast<std::int64_t>(random());
  }
  chunks.emplace_back(500'000, -1);
  check_chunks(chunks);
}

}  // namespace
}  // namespace timing::hdf5
