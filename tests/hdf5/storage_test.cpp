// File systems that are full or refuse locks.
#include <doctest/doctest.h>
#include <hdf5.h>
#include <sys/resource.h>

#include <cerrno>
#include <csignal>

#include "tests/hdf5/results.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace {
int lock_error = 0;
}

/// Stands in for the C library's, for HDF5 too.
extern "C" __attribute__((visibility("default"))) int flock(int /*file*/, int /*operation*/) {
  errno = lock_error;
  return lock_error == 0 ? 0 : -1;
}

namespace timing::test {
namespace {

/// Writes beyond a size fail, as on a disk that fills up.
class SizeLimit {
 public:
  explicit SizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

std::string write_failure(const std::filesystem::path& path, const Result& result,
                          rlim_t limit = 1 << 30) {
  try {
    const SizeLimit limited(limit);
    write_result(path, result);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

TEST_CASE("refused locks do not matter") {
  const Scratch scratch;
  const auto path = scratch / "a.h5";
  for (const int error : {524, ENOLCK}) {
    lock_error = error;
    write_result(path, small_result());
    CHECK(hdf5::open(path)->profile() == small_result().profile());
    // They do to HDF5's own driver, unless the user has turned them off.
    if (std::getenv("HDF5_USE_FILE_LOCKING") == nullptr) {
      CHECK(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT) < 0);
    }
  }
  lock_error = 0;
}

TEST_CASE("HDF5's environment does not matter") {
  for (const std::string setting :
       {"HDF5_USE_FILE_LOCKING=TRUE", "HDF5_USE_FILE_LOCKING=BEST_EFFORT",
        "HDF5_USE_FILE_LOCKING=TRUE HDF5_DRIVER=core"}) {
    const Outcome outcome = Scratch().run(setting + " test_hdf5 --test-case='refused locks*'");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, " 1 passed"));
  }
}

TEST_CASE("a failed write gives the system's reason") {
  const Scratch scratch;
  const std::string path = scratch / "a.h5";
  CHECK(write_failure("/dev/full", small_result()) ==
        "cannot write /dev/full: No space left on device");
  CHECK(write_failure(path + "/b.h5", small_result()) ==
        "cannot write " + path + "/b.h5: No such file or directory");

  const MemoryResult result = random_result(2, 2, 700);
  write_result(path, result);
  const auto size = std::filesystem::file_size(path);
  for (rlim_t step = 0; step <= 40; ++step) {
    CHECK(write_failure(path, result, (size - 1) * step / 40) ==
          "cannot write " + path + ": File too large");
    CHECK(!refusal(path).empty());
  }
  CHECK(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) == 0);
  CHECK(write_failure(path, result, size).empty());
}

TEST_CASE("a program ends quietly after a failed write") {
  const Outcome outcome = Scratch().run("test_hdf5 --test-case='a failed write*'");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.out, " 1 passed"));
  CHECK(outcome.err.empty());
}

TEST_CASE("a stream that fails or does not fit the statistics leaves no result") {
  const Scratch scratch;
  const std::string path = scratch / "a.h5";
  const MemoryResult result = small_result();
  const auto check_failure = [&](const RankStream& stream, const std::string& message) {
    CHECK_THROWS_WITH_AS(hdf5::write(path, result.profile(), stream), message.c_str(), Error);
    CHECK(!refusal(path).empty());
  };
  check_failure([]() -> std::optional<RankProfile> { throw Error("lost"); }, "lost");
  check_failure([&] { return result.rank(1); },
                "cannot write " + path + ": rank 1 came out of order");
  check_failure([] { return random_result(2, 1, 700).rank(0); },
                "cannot write " + path + ": a rank has rows that the statistics lack");
}

}  // namespace
}  // namespace timing::test
