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
  chunks.emplace_back(500'000, -1);
  check_chunks(chunks);
}

TEST_CASE("values among unknowns are encoded, alone and in runs of every length") {
  std::mt19937_64 random(2);
  std::vector<std::vector<std::int64_t>> chunks(300);
  for (auto& chunk : chunks) {
    const std::uint64_t longest = 1 + random() % 300;
    for (auto pieces = 2 + random() % 40; pieces > 0; --pieces) {
      const auto value = static_cast<std::int64_t>(random() >> random() % 64);
      chunk.insert(chunk.end(), 1 + random() % 2 * (random() % longest),
                   random() % 4 == 0 ? -2 : value);
      chunk.insert(chunk.end(), random() % longest, -1);
    }
  }
  auto& longest_runs = chunks.emplace_back(1'000'000, -0x0101010101010203);
  longest_runs.resize(2'000'000, -1);
  auto& widest = chunks.emplace_back(8192, -1);  // Sparse, though nearly all of it is noise.
  for (std::size_t at = 0; at < widest.size(); ++at) {
    if (at % 7 != 0) widest[at] = static_cast<std::int64_t>(random());
  }
  check_chunks(chunks);
}

TEST_CASE("a lone value takes little more than its own bytes") {
  std::vector<std::int64_t> chunk(8192, -1);
  for (std::size_t at = 0; at < chunk.size(); at += 64)
    chunk[at] = 0x12345678 + 0x01030507 * at / 64;
  CHECK(ChunkEncoder().encode_sparse(chunk).size() < 10 * chunk.size() / 64);
}

}  // namespace
}  // namespace timing::hdf5
