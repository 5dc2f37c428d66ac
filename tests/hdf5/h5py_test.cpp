// The file as another program reads and changes it.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/hdf5/results.hpp"
#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing::test {
namespace {

constexpr std::string_view python = TIMING_H5PY_PYTHON;

std::string run_python(const Scratch& scratch, std::string_view script, std::string_view words) {
  const Outcome outcome =
      scratch.run(fmt::format("'{}' '{}/{}' {}", python, TIMING_SOURCE_DIR, script, words));
  CAPTURE(outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

struct Edit {
  std::string_view statement;
  std::string_view refusal;
};

/// Edit i of small_result() becomes the file named i.
void make_edits(const Scratch& scratch, std::span<const Edit> edits) {
  write_result(scratch / "whole.h5", small_result());
  std::string words;
  for (std::size_t at = 0; at < edits.size(); ++at) {
    words += fmt::format(" \"{}={}\"", at, edits[at].statement);
  }
  run_python(scratch, "tests/hdf5/edit_results.py", words);
}

// clang-format off
constexpr auto bad_edits = std::to_array<Edit>({
  {"del f.attrs['format']", "is not a libtiming result: it is an HDF5 file of another program"},
  {"f.attrs['format'] = 'netcdf'", "is not a libtiming result: it is an HDF5 file of another program"},
  {"f.attrs['format_version'] = 2", "has format 2, and this libtiming reads up to 1: use a newer release"},
  {"f.attrs['format_version'] = [1, 1]", "is damaged: it has no format version"},
  {"f.attrs['ranks'] = 2**40", "is damaged: it declares 1099511627776 ranks; the limits are 1 and 16777216"},
  {"del f['paths']", "is damaged: /paths cannot be opened"},
  {"del f['timers/name']", "is damaged: /timers/name cannot be opened"},
  {"replace(f, 'edges/caller', (2**50,), chunks=(64,))", "is damaged: /edges/caller declares 1125899906842624 rows; the limit is 67108864"},
  {"replace(f, 'edges/caller', (2**26,), chunks=(64,))", "is damaged: /edges/caller declares 67108864 rows and holds fewer"},
  {"replace(f, 'edges/caller', (3,), maxshape=(None,), chunks=(2**28,))", "is damaged: /edges/caller declares chunks of over 16777216 bytes"},
  {"replace(f, 'timers/name', (4,), dtype='S1000000000')", "is damaged: /timers/name declares"},
  {"replace(f, 'timers/name', (4,), dtype='S10000000')", "is damaged: /timers/name declares 4 rows and holds fewer"},
  {"replace(f, 'timers/name', data=list('abcd'), dtype=None)", "is damaged: /timers/name has the wrong type"},
  {"replace(f, 'edges/callee', data=[1, 2])", "is damaged: /edges/callee does not have the size of its table"},
  {"replace(f, 'edges/callee', data=[[1], [2], [2]])", "is damaged: /edges/callee has the wrong shape"},
  {"replace(f, 'edges/callee', data=[1, 2, 2], dtype='f8')", "is damaged: /edges/callee has the wrong type"},
  {"replace(f, 'edges/callee', (3,), external='whole.h5')", "is damaged: /edges/callee lies in another file"},
  {"replace(f, 'timers/per_rank/self', (4, 2))", "is damaged: /timers/per_rank/self does not have the size of its table"},
  {"f['edges/callee'][0] = 4", "is damaged: /edges/callee holds 4, which is out of range"},
  {"f['edges/caller'][0] = -1", "is damaged: /edges/caller holds -1, which is out of range"},
  {"f['paths/timer'][0] = 2**32", "is damaged: /paths/timer holds 4294967296, which is out of range"},
  {"f['paths/parent'][1] = 1", "is damaged: /paths/parent puts a path before its parent"},
  {"f['steps/timer'][0] = 4", "is damaged: /steps/timer holds 4, which is out of range"},
  {"f['open/path'][0] = 5", "is damaged: /open/path holds 5, which is out of range"},
  {"f['ranks/rank'][1] = 3", "is damaged: /ranks/rank holds 3, which is out of range"},
  {"f['ranks/rank'][1] = 0", "is damaged: /ranks/rank is out of order"},
  {"set_field(f['timers/statistics/total'], 'max_rank', 3)", "is damaged: /timers/statistics/total names a rank that the run lacks"},
  {"f['timers/per_rank/total'][0, 0] = -2", "is damaged: /timers/per_rank/total holds -2, which is out of range"},
  {"f['timers/position'][0, 0] = 1", "is damaged: /timers/position gives rank 0 no order"},
  {"f['timers/position'][0, 0] = 3", "is damaged: /timers/position gives rank 0 no order"},
  {"f['paths/position'][:2, 0] = [1, 0]", "is damaged: a rank's path stands before its parent"},
  {"f['edges/position'][1, 1] = 1", "is damaged: a rank refers to a row that it lacks"},
  {"f['threads/timer'][0] = 2", "is damaged: a rank refers to a row that it lacks"},
  {"f['index/thread_rows'][0] = 9", "is damaged: /threads/thread does not have the size of its table"},
  {"set_field(f['index/timers'], 'rows', 2**62)", "is damaged: /index/timers has a tile outside its table"},
  {"replace(f, 'index/paths', data=f['index/paths'][:].repeat(2))", "is damaged: /index/paths is out of order"},
});
// clang-format on

TEST_SUITE("h5py" * doctest::skip(python.empty())) {
  TEST_CASE("the example reads a result") {
    const Scratch scratch;
    write_result(scratch / "a.h5", small_result());
    CHECK(run_python(scratch, "examples/read_result.py", "a.h5") ==
          "demo on 3 ranks\n"
          "main: mean 9.500 s, max 10.000 s on rank 0\n"
          "solve: mean 7.000 s, max 8.000 s on rank 1\n"
          "MPI_Wait: mean 3.000 s, max 3.000 s on rank 0\n"
          "io: mean 1.000 s, max 1.000 s on rank 1\n"
          "solve on rank 1 (node2): self 8.000 s\n"
          "solve on rank 0 (node1): self 4.000 s\n"
          "main > solve on rank 0: 6.000 s\n"
          "solve > MPI_Wait on rank 0: 2.000 s\n"
          "main > MPI_Wait on rank 0: 1.000 s\n");
  }

  TEST_CASE("every dataset has a checksum, and a unit if it is measured") {
    const Scratch scratch;
    write_result(scratch / "a.h5", random_result(4, 140, 200));
    CHECK(run_python(scratch, "tests/hdf5/check_result.py", "a.h5") == "fine\n");
  }

  TEST_CASE("a file with right checksums and wrong contents is refused") {
    const Scratch scratch;
    make_edits(scratch, bad_edits);
    for (std::size_t at = 0; at < bad_edits.size(); ++at) {
      const auto path = scratch / std::to_string(at);
      const std::string expected = fmt::format("{} {}", path.string(), bad_edits[at].refusal);
      CHECK(refusal(path).substr(0, expected.size()) == expected);
    }
  }

  TEST_CASE("what a later release or a user adds is skipped") {
    const Scratch scratch;
    make_edits(scratch, std::array{Edit{"f['notes/a'] = 1; f.attrs['site'] = 'here'; "
                                        "f['timers/statistics/flops'] = f['ranks/flops'] = "
                                        "f['timers/per_rank/flops'] = f['threads/flops'] = [1.5]",
                                        ""}});
    const auto read = hdf5::open(scratch / "0");
    CHECK(read->profile() == small_result().profile());
    CHECK(all_ranks(*read) == stored_ranks(small_result()));
  }
}

}  // namespace
}  // namespace timing::test
