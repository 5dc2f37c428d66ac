#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "tests/hdf5/results.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

/// A result file that is overwritten in places and mended again.
class Victim {
 public:
  explicit Victim(const Result& result) : profile_(result.profile()), ranks_(stored_ranks(result)) {
    write_result(path_, result);
    bytes_ = read_file(path_);
    file_.open(path_, std::ios::in | std::ios::out | std::ios::binary);
  }

  std::size_t size() const { return bytes_.size(); }
  std::size_t refusals() const { return refusals_; }

  void check_flip(std::size_t bit) {
    check_with(bit / 8, std::string(1, static_cast<char>(bytes_[bit / 8] ^ (1 << bit % 8))));
  }

  /// The file must read as before, or be refused in one line.
  void check_with(std::size_t at, const std::string& damage) {
    CAPTURE(at);
    put(at, damage);
    try {
      const auto read = hdf5::open(path_);
      CHECK(read->profile() == profile_);
      CHECK(all_ranks(*read) == ranks_);
    } catch (const Error& error) {
      const std::string message = error.what();
      CAPTURE(message);
      CHECK(message.starts_with(path_.string() + " is "));
      CHECK(!contains(message, "\n"));
      ++refusals_;
    }
    put(at, bytes_.substr(at, damage.size()));
  }

 private:
  void put(std::size_t at, const std::string& bytes) {
    file_.seekp(static_cast<std::streamoff>(at)) << bytes << std::flush;
  }

  Scratch scratch_;
  std::filesystem::path path_ = scratch_ / "a.h5";
  Profile profile_;
  std::vector<RankProfile> ranks_;
  std::string bytes_;
  std::fstream file_;
  std::size_t refusals_ = 0;
};

TEST_CASE("what is not a result gets one line that says why") {
  const Scratch scratch;
  const std::string folder = scratch.path().string();
  scratch.write("empty", "");
  scratch.write("text", "     electrons    :      0.10s CPU\n");
  REQUIRE(mkfifo((scratch / "pipe").c_str(), 0600) == 0);
  CHECK(refusal(scratch / "none") == "cannot read " + folder + "/none: No such file or directory");
  CHECK(refusal(scratch / "empty") == folder + "/empty is empty");
  CHECK(refusal(scratch / "text") ==
        folder + "/text is not a libtiming result: it is not an HDF5 file");
  CHECK(refusal(folder) == folder + " is not a libtiming result: it is not a regular file");
  CHECK(refusal(scratch / "pipe") ==
        folder + "/pipe is not a libtiming result: it is not a regular file");
  for (const char* name : {"none", "empty", "text", "pipe", "."}) {
    CHECK(!hdf5::is_hdf5(scratch / name));
  }
}

TEST_CASE("a file cut at any byte is refused as cut") {
  const Scratch scratch;
  const auto path = scratch / "a.h5";
  write_result(path, small_result());
  for (auto size = std::filesystem::file_size(path) - 1; size > 0; --size) {
    std::filesystem::resize_file(path, size);
    REQUIRE(hdf5::is_hdf5(path));
    REQUIRE(refusal(path) ==
            fmt::format("{} is cut short: it ends after {} bytes", path.string(), size));
  }
}

TEST_CASE("a file that is cut while open is refused") {
  const Scratch scratch;
  write_result(scratch / "a.h5", small_result());
  const auto read = hdf5::open(scratch / "a.h5");
  std::filesystem::resize_file(scratch / "a.h5", 100);
  CHECK_THROWS_AS(read->rank(0), Error);
  CHECK_THROWS_AS(read->across_ranks(std::array<Index, 1>{0}, Metric::total), Error);
}

TEST_CASE("a flipped bit is harmless or refused") {
  Victim victim(small_result());
  constexpr std::size_t header_bits = 8 * 64;
  for (std::size_t bit = 0; bit < header_bits; ++bit) victim.check_flip(bit);
  // The stride is prime, so it takes each bit of a byte in turn. Every bit takes minutes.
  const std::size_t stride = std::getenv("TIMING_TEST_EVERY_BIT") != nullptr ? 1 : 151;
  for (std::size_t bit = header_bits; bit < 8 * victim.size(); bit += stride) {
    victim.check_flip(bit);
  }
  CHECK(victim.refusals() > 4 * victim.size() / stride);
}

TEST_CASE("flipped bits and lost sectors in chunked columns are harmless or refused") {
  Victim victim(random_result(2, 2, 700));
  std::mt19937_64 random(1);
  for (int round = 0; round < 100; ++round) {
    victim.check_flip(random() % (8 * victim.size()));
    const std::size_t sector = random() % (victim.size() / 512);
    victim.check_with(512 * sector, std::string(512, round % 2 == 0 ? '\0' : '\xff'));
  }
  CHECK(victim.refusals() > 100);
}

}  // namespace
}  // namespace timing::test
