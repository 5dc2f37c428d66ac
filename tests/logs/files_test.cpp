// What all formats share: files as they are really saved, several runs, and limits.
#include <doctest/doctest.h>

#include <random>

#include "tests/logs/samples.hpp"
#include "tests/support/scratch.hpp"
#include "writers/logs/runs.hpp"

namespace timing::test {
namespace {

std::vector<std::string> all_formats() {
  return {qe_log, cp2k_log, drhook_header(1, 1) + drhook_rows, drhook_merged};
}

void check_same(const std::string& variant, const std::string& clean) {
  const auto expected = read_log(clean);
  const auto result = read_log(variant);
  CHECK(result->profile() == expected->profile());
  CHECK(notes(*result) == notes(*expected));
}

std::string mutated(std::string text, std::mt19937& random) {
  const std::vector<std::string> pieces{"\n",
                                        " ",
                                        "*",
                                        "-",
                                        "@",
                                        ":",
                                        "(",
                                        "0",
                                        "999999999",
                                        "999999999999999999",
                                        std::string(1, '\0'),
                                        "\xff",
                                        "[1] ",
                                        qe_table,
                                        dbcsr_heading};
  for (auto edits = 1 + random() % 4; edits > 0 && !text.empty(); --edits) {
    const std::size_t at = random() % text.size();
    const std::size_t size = random() % 2 == 0 ? random() % 3 : random() % 200;
    if (random() % 4 == 0) {
      text.insert(random() % text.size(), text.substr(at, size));
    } else {
      text.replace(at, size, pieces[random() % pieces.size()]);
    }
  }
  return text;
}

}  // namespace

TEST_CASE("logs as they are really saved read like clean ones") {
  for (const std::string& log : all_formats()) {
    CAPTURE(log);
    check_same(replaced(log, "\n", "\r\n"), log);
    check_same(replaced(log, "\n", "  \n\n"), log);
    check_same("\xEF\xBB\xBF" + log, log);
    check_same(replaced(log, "\n", "\r"), log);
    check_same(replaced(log, "  ", "\xC2\xA0 "), log);
    check_same(replaced(log, "\n", "\x1b[0m\x1b[K\n\x1b[1;32m"), log);
    check_same(log.substr(0, log.find_last_not_of('\n') + 1), log);
    check_same("caf\xe9 \xff\xfe\n" + log + "\xff\n", log);
    check_same(std::string(300, '\0') + log, log);
    check_same(log + "\n+ exit\n    Job 17 used 12 s on node3\n", log);
    for (const char* label :
         {"0: ", "  0: ", "[0] ",
          "[1,0]<stdout>:", "[prterun-n1-7@1,0]<stdout>: ", "Thu Mar  5 09:04:17 2026<stdout>:"}) {
      CAPTURE(label);
      check_same(prefixed(log, label), log);
    }
  }
  check_same(prefixed(qe_log, "2026-03-05 09:04:17 "), qe_log);
  check_same(prefixed(cp2k_log, "nid001 0: "), cp2k_log);
}

TEST_CASE("mpiexec's label may fall anywhere in a row") {
  const std::string row = "     init_run     :      1.25s CPU      1.50s WALL (       1 calls)";
  for (const std::string label : {"[0] ", "[1,0]<stdout>:"}) {
    for (std::size_t at = 1; at < row.size(); ++at) {
      CAPTURE(at);
      check_same(replaced(prefixed(qe_log, label), row, std::string(row).insert(at, label)),
                 qe_log);
    }
  }
}

TEST_CASE("the lines of other ranks are passed over") {
  const std::string log = prefixed(cp2k_log, "0: ");
  check_same(replaced(log, "0:  mp_sum", "3: Note: underflow\n0:  mp_sum"), cp2k_log);

  const auto result =
      read_log(prefixed(qe_log, "[2] ") + prefixed(replaced(qe_log, "80.25", "11.11"), "[0] "));
  CHECK(result->profile() == read_log(qe_log)->profile());
  CHECK(contains(notes(*result),
                 "several ranks printed tables, as if each ran alone; took rank 2's"));
}

TEST_CASE("a log reads the same wherever a block of the file ends, and after very long lines") {
  for (std::size_t into = 0; into < qe_log.size(); into += 7) {
    check_same(std::string(2 * logs::longest_line - into, '\n') + qe_log, qe_log);
  }
  for (const std::size_t size :
       {logs::longest_line, 2 * logs::longest_line, 5 * logs::longest_line}) {
    const std::string line = std::string(size, 'x') + " : 1.00s CPU 1.00s WALL\n";
    check_same(std::string(qe_log).insert(qe_banner.size(), line), qe_log);
  }
}

TEST_CASE("a log cut at any byte gives no time that the whole log lacks") {
  for (const std::string& log : {qe_log, cp2k_log, drhook_merged}) {
    const auto whole = read_log(log);
    std::size_t readable = 0;
    for (std::size_t size = 0; size < log.size(); ++size) {
      std::unique_ptr<Result> part;
      try {
        part = read_log(log.substr(0, size));
      } catch (const Error&) {
        continue;
      }
      ++readable;
      CAPTURE(size);
      for (const std::string& name : names(*part)) {
        for (const Metric metric : {Metric::calls, Metric::total, Metric::self, Metric::cpu}) {
          CHECK(value(*part, name, metric) == value(*whole, name, metric));
        }
      }
    }
    CHECK(readable > 100);
  }
}

TEST_CASE("the user picks one of several runs") {
  const std::string log = qe_log + cp2k_log + qe_banner;
  CHECK_THROWS_WITH(
      read_log(log),
      "1 holds 3 runs (1: PWSCF at 2026-03-05T09:04:17; 2: CP2K at 2026-03-05T09:04:17; "
      "3: PWSCF at 2026-03-05T09:04:17, cut off before its table): pick one with --run N");
  CHECK(read_log(log, 1)->profile() == read_log(qe_log)->profile());
  CHECK(read_log(log, 2)->profile() == read_log(cp2k_log)->profile());
  CHECK_THROWS_WITH(read_log(log, 3), doctest::Contains("cut off before its timing table"));
  CHECK_THROWS_WITH(read_log(log, 4), "1 holds 3 runs, so there is no run 4");
  CHECK_THROWS_WITH(read_log(log, 0), "1 holds 3 runs, so there is no run 0");
  for (const std::string& run : all_formats()) {
    CHECK_THROWS_WITH(read_log(run + run), doctest::Contains("holds 2 runs"));
  }
  CHECK(notes(*read_log(cp2k_banner + cp2k_log)) ==
        "1: holds 2 runs; took the last, as the others were cut off before their tables\n");
}

TEST_CASE("the runs whose rows are skipped are still counted, and spoil no other") {
  const std::string bare = replaced(replaced(qe_table, "80.25s", "8.00s"), "1m22.00s", "9.00s");
  const std::string quick = replaced(dbcsr_table, "10.125", "5.125");
  const std::vector<std::string> runs{
      qe_log,      qe_table, bare,     qe_banner + qe_table, bare,
      dbcsr_table, quick,    cp2k_log, cp2k_log + quick,     qe_log};
  std::string log;
  for (const std::string& run : runs) log += run;
  for (int run = 1; run <= std::ssize(runs); ++run) {
    CAPTURE(run);
    const auto alone = read_log(runs[run - 1]);
    CHECK(read_log(log, run)->profile() == alone->profile());
    CHECK(notes(*read_log(log, run)) == notes(*alone));
  }
  CHECK_THROWS_WITH(read_log(log), doctest::Contains("holds 10 runs"));
  CHECK(read_log(qe_log + qe_banner + qe_table + bare)->profile() == read_log(bare)->profile());
}

TEST_CASE("a table past the limit is refused") {
  const logs::Runs runs("big.out", {});
  CHECK_NOTHROW(runs.check_rows(logs::most_rows));
  CHECK_THROWS_WITH(runs.check_rows(logs::most_rows + 1),
                    "big.out has a table of more than 1000000 rows");
}

TEST_CASE("a damaged log gives a sound profile or an Error") {
  std::mt19937 random(6);
  int accepted = 0;
  int refused = 0;
  for (const std::string& log : all_formats()) {
    for (int trial = 0; trial < 500; ++trial) {
      const std::string text = mutated(log, random);
      CAPTURE(text);
      try {
        const auto result = read_log(text);
        const Profile& profile = result->profile();
        bool sound =
            !profile.timers.empty() && profile.timer_values.rows() == profile.timers.size();
        for (Index row = 0; row < profile.timers.size(); ++row) {
          const std::string& name = profile.timers[row].name;
          sound = sound && !name.empty() && profile.find_timer(name) == row;
          for (const MetricInfo& metric : metrics) {
            const Summary& cell = profile.timer_values.at(row, metric.metric);
            sound = sound && !(cell.max < 0) && !(cell.sum < 0) && cell.max_rank < profile.ranks;
          }
        }
        CHECK(sound);
        ++accepted;
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  CHECK(accepted > 1000);
  CHECK(refused > 50);
}

}  // namespace timing::test
