#include "writers/snapshot/snapshot.hpp"

#include <doctest/doctest.h>

#include <random>

#include "libtiming/profile/encoding.hpp"
#include "output/schedule.hpp"
#include "tests/support/profiles.hpp"
#include "tests/support/scratch.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/text/status_report.hpp"
#include "writers/text/tables.hpp"

using namespace timing;
using namespace timing::test;
namespace fs = std::filesystem;

namespace {

void save(snapshot::PartWriter& writer, const fs::path& result, const RankProfile& rank,
          const char* run = "run") {
  writer.save(snapshot::part_path(result, run, "host"), rank.info().rank, encode(rank));
}

/// Anything that decodes must be safe to merge and to print.
template <class Value>
void fuzz(const Value& sound, std::mt19937_64& random) {
  REQUIRE(decode<Value>(encode(sound)) == sound);
  for (int round = 0; round < 300; ++round) {
    std::string bytes = encode(sound);
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
      bytes[random() % bytes.size()] =
          static_cast<char>(random() % 2 == 0 ? random() : random() % 4);
    }
    if (random() % 8 == 0) bytes.resize(random() % bytes.size());
    try {
      const auto value = decode<Value>(bytes);
      Reduction reduction;
      reduction.add(value);
      if (value.ranks < 1000)
        text::render(MemoryResult(std::move(reduction).finish()), {.style = text::Style::tree});
    } catch (const Error& error) {
      REQUIRE_FALSE(contains(error.what(), "\n"));
    }
  }
}

RankProfile running(RankProfile rank, Index path, double open_seconds, double saved_seconds) {
  rank.info().finished = false;
  rank.info()[Fact::saved_at] = nanoseconds(saved_seconds);
  if (path != no_index) rank.open.push_back({rank.info().rank, 0, path, nanoseconds(open_seconds)});
  return rank;
}

}  // namespace

TEST_CASE("profiles survive their encoding, and damaged encodings are refused or harmless") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    Reduction reduction;
    for (int rank = 0; rank < 3; ++rank) reduction.add(random_rank(seed, rank, 3, 12));
    fuzz(random_rank(seed, 1, 3, 12), random);
    fuzz(reduction.partial(), random);
  }
}

// Release 0.1.0 wrote the file: never write it again.
TEST_CASE("a snapshot of format 1 gives its exact values") {
  const auto parts = snapshot::open_run(TIMING_SOURCE_DIR "/tests/snapshot", "format_1");
  const Profile& profile = parts->profile();
  REQUIRE(profile.find_timer("solve") == 0);
  CHECK(profile.timer_values.at(0, Metric::total) == Summary{2, 0, 1, 60e9, 90e9, 150e9, 15e9});
  REQUIRE(profile.open.size() == 2);
  CHECK(profile.names_along(profile.open[1].path) == std::vector<std::string_view>{"solve", "io"});
  CHECK(profile.metadata.at(key::version) == "0.1.0");
}

TEST_CASE("an absurd count is refused before anything is allocated") {
  CHECK_THROWS_AS(decode<RankProfile>("\xff\xff\xff\xff\xff\xff\xff\x7f"), Error);
}

TEST_CASE("ranks share a file, which stops growing when their state does") {
  const Scratch folder;
  std::array<snapshot::PartWriter, 3> writers;
  std::uintmax_t size = 0;
  for (int round = 1; round <= 20; ++round) {
    for (int rank = 0; rank < 3; ++rank) {
      save(writers[rank], folder / "r.h5", make_rank(rank, 4, {{"main", 1.0 * round + rank}}));
    }
    if (round == 2) size = fs::file_size(folder / "r.h5.parts/run.host.part");
  }
  CHECK(fs::file_size(folder / "r.h5.parts/run.host.part") == size);
  for (const char* path : {"r.h5", "r.h5.parts", "r.h5.parts/", "r.h5.parts/run.host.part"}) {
    const auto result = snapshot::open_if_unfinished(folder / path);
    CHECK(result->profile().timer_values.at(0, Metric::total).sum == 63e9);
    CHECK(result->profile().missing_ranks() == std::vector{3});
    CHECK(snapshot::result_path(folder / path) == folder / "r.h5");
  }
}

TEST_CASE("a writer whose file was removed and made again by another rank harms nobody") {
  const Scratch folder;
  std::array<snapshot::PartWriter, 2> writers;
  for (int round = 0; round < 2; ++round)
    save(writers[0], folder / "r", make_rank(0, 2, {{"a", 1}}));
  snapshot::remove_parts(folder / "r", "run");
  CHECK(folder.list().empty());
  save(writers[1], folder / "r", make_rank(1, 2, {{"a", 5}}));
  save(writers[0], folder / "r", make_rank(0, 2, {{"a", 2}}));
  CHECK(
      snapshot::open_if_unfinished(folder / "r")->profile().timer_values.at(0, Metric::total).sum ==
      7e9);
}

TEST_CASE("every truncation and bit flip leaves a state that was saved, or is refused") {
  const Scratch folder;
  snapshot::PartWriter writer;
  const std::array saved{encode(make_rank(0, 1, {{"a", 1}})), encode(make_rank(0, 1, {{"a", 2}}))};
  for (const auto& state : saved) writer.save(folder / "p/r.h.part", 0, state);
  const std::string whole = folder.read("p/r.h.part");
  const auto whole_records = [&](std::string_view bytes) {
    const auto records = snapshot::find_records(bytes);
    for (const auto& record : records)
      REQUIRE(record.payload == saved.at(record.header.sequence - 1));
    return records.size();
  };
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string flipped = whole;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ 1 << bit % 8);
    REQUIRE(whole_records(flipped) >= 1);
  }
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const bool first_is_whole = size >= sizeof(snapshot::Header) + saved[0].size();
    REQUIRE((whole_records(whole.substr(0, size)) > 0) == first_is_whole);
  }
  folder.write("p/r.h.part", whole.substr(0, 100));
  CHECK_THROWS_WITH(snapshot::open_if_unfinished(folder / "p"),
                    doctest::Contains("cut or damaged"));
}

TEST_CASE("of a result and the runs beside it, the latest is read") {
  const Scratch folder;
  std::array<snapshot::PartWriter, 2> writers;
  folder.write("r.h5", "an earlier result");
  save(writers[0], folder / "r.h5", make_rank(0, 1, {{"old", 1}}), "b");
  save(writers[1], folder / "r.h5", make_rank(0, 1, {{"new", 1}}), "a");
  const auto now = fs::file_time_type::clock::now();
  fs::last_write_time(folder / "r.h5", now - std::chrono::hours(2));
  fs::last_write_time(folder / "r.h5.parts/b.host.part", now - std::chrono::hours(1));
  const auto result = snapshot::open_if_unfinished(folder / "r.h5");
  CHECK(result->profile().timers[0].name == "new");
  CHECK(result->notes.size() == 2);
  CHECK(snapshot::open_if_unfinished(folder / "r.h5.parts/b.host.part")->profile().timers[0].name ==
        "old");
  fs::last_write_time(folder / "r.h5", now + std::chrono::hours(1));
  CHECK(snapshot::open_if_unfinished(folder / "r.h5") == nullptr);
}

TEST_CASE("by default at most 10 s or 5% of a run is unsaved, and a short run saves nothing") {
  for (std::int32_t rank = 0; rank < 100; ++rank) {
    const output::Schedule schedule{std::nullopt, 86'400, rank};
    CHECK(schedule.next(0) > 4.9);
    double saved = 0;
    int snapshots = 0;
    for (; schedule.next(saved) < 86'400; saved = schedule.next(saved), ++snapshots) {
      REQUIRE(schedule.next(saved) - saved < std::max(10.0, 0.05 * saved));
    }
    CHECK(saved > 86'390);
    CHECK(snapshots < 170);
  }
  CHECK(output::Schedule{{}, {}, 0}.next(0) - output::Schedule{{}, {}, 1}.next(0) > 1);
}

TEST_CASE("status groups ranks by where they are, the odd ones first") {
  std::vector<RankProfile> ranks;
  const auto rank_of = [](int rank) {
    return make_rank(rank, 9, {{"scf", 3000}, {"scf/halo", 10}, {"scf/io", 20}});
  };
  for (int rank : {0, 1, 2, 3}) ranks.push_back(running(rank_of(rank), 1, 2 + rank, 5000));
  ranks.push_back(running(rank_of(4), 2, 38 * 60, 5000));
  ranks.push_back(running(rank_of(5), 1, 1, 4000));
  for (int rank : {6, 7}) ranks.push_back(rank_of(rank));
  CHECK(text::status_report(reduce(ranks), nanoseconds(5003)) ==
        "demo on 9 ranks had run for 50 min when last saved, 3.00 s ago.\n"
        "  1 rank (8) saved nothing\n"
        "  1 rank (4, node2) in scf > io for 38 min\n"
        "  1 rank (5, node2) in scf > halo for 1.00 s, and silent since\n"
        "  2 ranks (6-7, node3) finished\n"
        "  4 ranks (0-3) in scf > halo for 2.00 s to 5.00 s\n");
  CHECK(contains(text::status_report(reduce(ranks), nanoseconds(6000)), "seems to have ended"));
}
