// Time, memory and size of a result file with noisy times, beside a plain dump of the same values.
//
//   write_scale                               the standard cases, each in a fresh process
//   write_scale RANKS PATHS TIMERS [FILE]     one case; FILE is kept
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>

#include "libtiming/profile/reduction.hpp"
#include "writers/hdf5/hdf5.hpp"

namespace timing {
namespace {

namespace fs = std::filesystem;

struct Case {
  std::int32_t ranks;
  Index paths;
  Index timers;
};

/// One call tree for all ranks. Self times run from 100 us to 100 s and differ by 10% between
/// ranks; calls run from 1 to a million, and differ between ranks on every tenth path.
class Workload {
 public:
  Workload(Case size, std::uint64_t seed) : ranks_(size.ranks), seed_(seed) {
    std::mt19937_64 random(seed);
    std::uniform_real_distribution<double> decades(0, 6);
    ShapeBuilder builder(blank_);
    while (blank_.paths.size() < size.paths) {
      const auto count = static_cast<Index>(blank_.paths.size());
      const Index parent = count == 0 ? no_index : static_cast<Index>(random() % count);
      const Index number = count < size.timers ? count : static_cast<Index>(random() % size.timers);
      const Index timer = builder.timer(fmt::format("region_{}", number));
      if (builder.path({parent, timer}) != count) continue;
      paths_.push_back({1e5 * std::pow(10, decades(random)), std::pow(10, decades(random)),
                        count == 0 ? 1 : paths_[parent].depth + 1,
                        count == 0 ? no_index : builder.edge({blank_.paths[parent].timer, timer})});
    }
    blank_.fit_tables();
  }

  RankProfile rank(std::int32_t rank) const {
    std::mt19937_64 random(seed_ + 1 + rank);
    const auto vary = [&](double value, double low, double high) {
      return std::llround(value * std::uniform_real_distribution<double>(low, high)(random));
    };
    const auto add = [](Table<std::int64_t>& table, Index row, Metric metric, std::int64_t value) {
      auto& cell = table.edit(row, metric);
      cell = combine(info(metric).over_paths, cell, value);
    };
    RankProfile rows = blank_;
    std::vector<std::int64_t> totals(paths_.size());
    for (auto path = static_cast<Index>(paths_.size()); path-- > 0;) {
      const auto [parent, timer] = rows.paths[path];
      const Typical& typical = paths_[path];
      const std::int64_t calls = vary(typical.calls, 1, path % 10 == 9 ? 1.1 : 1);
      const std::int64_t self = vary(typical.self_ns, 0.95, 1.05);
      const std::int64_t total = totals[path] += self;
      const double each = static_cast<double>(total) / static_cast<double>(calls);
      for (const auto& [metric, value] :
           {std::pair{Metric::calls, calls}, {Metric::total, total}, {Metric::self, self}}) {
        add(rows.path_values, path, metric, value);
        add(rows.timer_values, timer, metric, value);
        if (parent != no_index && metric != Metric::self) {
          add(rows.edge_values, typical.edge, metric, value);
        }
      }
      add(rows.timer_values, timer, Metric::cpu, vary(static_cast<double>(total), 0.9, 1));
      add(rows.timer_values, timer, Metric::cpu_estimated, each < 1e5 ? total : 0);
      add(rows.timer_values, timer, Metric::shortest, vary(each, 0.5, 1));
      add(rows.timer_values, timer, Metric::longest, vary(each, 1, 10));
      add(rows.timer_values, timer, Metric::depth_sum, calls * typical.depth);
      if (parent != no_index) totals[parent] += total;
    }
    rows.info().host = fmt::format("node{:04}", rank / 64);
    rows.info()[Fact::elapsed] = totals[0];
    rows.info()[Fact::threads] = 1;
    rows.place(rank, ranks_);
    return rows;
  }

 private:
  struct Typical {
    double self_ns;
    double calls;
    std::int64_t depth;
    Index edge;
  };

  std::int32_t ranks_;
  std::uint64_t seed_;
  RankProfile blank_;
  std::vector<Typical> paths_;
};

template <class Work>
double milliseconds(Work work) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void dump(std::ofstream& file, const RankProfile& rank) {
  for (const auto* table : {&rank.timer_values, &rank.edge_values, &rank.path_values}) {
    for (const MetricInfo& metric : metrics) {
      const auto bytes = std::as_bytes(table->column(metric.metric));
      file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
  }
}

void measure(Case size, const fs::path& file) {
  const Workload workload(size, std::random_device{}());
  double dump_ms = 0;
  const Profile profile = [&] {
    Reduction reduction;
    std::ofstream plain(file, std::ios::binary);
    for (std::int32_t rank = 0; rank < size.ranks; ++rank) {
      const RankProfile rows = workload.rank(rank);
      reduction.add(rows);
      dump_ms += milliseconds([&] { dump(plain, rows); });
    }
    return std::move(reduction).finish();
  }();
  fs::remove(file);

  double making_ms = 0;
  const RankStream stream = [&, rank = 0]() mutable {
    std::optional<RankProfile> rows;
    if (rank < size.ranks) making_ms += milliseconds([&] { rows = workload.rank(rank++); });
    return rows;
  };
  double write_ms = milliseconds([&] { hdf5::write(file, profile, stream); });
  write_ms -= making_ms;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);

  std::unique_ptr<Result> result;
  const Index timer = size.timers / 2;
  const double open_ms = milliseconds([&] { result = hdf5::open(file); });
  const double timer_ms = milliseconds([&] { result->across_ranks({&timer, 1}, Metric::total); });
  std::optional<RankProfile> last;
  const double rank_ms = milliseconds([&] { last = result->rank(size.ranks - 1); });
  const double all_ms = milliseconds([&] {
    for (const RankStream next = result->rank_stream(); next();) continue;
  });
  if (result->profile() != profile || last != workload.rank(size.ranks - 1)) {
    throw Error("the file does not hold what was written");
  }
  fmt::print("{:6} {:6} {:6} {:9.1f} {:8.1f} {:7} {:11.1f} {:8.1f} {:8.1f} {:8.1f} {:8.0f}\n",
             size.ranks, size.paths, size.timers, write_ms, dump_ms, usage.ru_maxrss / 1024,
             static_cast<double>(fs::file_size(file)) / size.ranks / size.paths, open_ms, timer_ms,
             rank_ms, all_ms);
}

/// A fresh process has its own peak memory, and pays for starting HDF5.
bool measure_in_child(Case size, const fs::path& file) {
  std::fflush(stdout);
  if (fork() == 0) {
    measure(size, file);
    std::exit(0);
  }
  int status = 1;
  wait(&status);
  return status == 0;
}

int run(std::span<char*> words) {
  std::vector<Case> cases{{2, 200, 200},         {2, 2'000, 2'000},  {2, 20'000, 20'000},
                          {2, 100'000, 100'000}, {4096, 1'000, 300}, {4096, 1'000, 1'000}};
  if (!words.empty()) {
    if (words.size() < 3) throw Error("usage: write_scale [RANKS PATHS TIMERS [FILE]]");
    const auto number = [&](std::size_t at) { return std::max(1, std::stoi(words[at])); };
    cases = {{number(0), static_cast<Index>(number(1)),
              static_cast<Index>(std::min(number(1), number(2)))}};
  }
  const bool keep = words.size() > 3;
  const fs::path file =
      keep ? words[3] : fs::temp_directory_path() / fmt::format("write_scale.{}.h5", getpid());
  fmt::print(
      " ranks  paths timers  write ms  dump ms peak MB B/rank/path  open ms timer ms  rank ms"
      "   all ms\n");
  bool fine = true;
  for (const Case size : cases) fine = measure_in_child(size, file) && fine;
  if (!keep) fs::remove(file);
  return fine ? 0 : 1;
}

}  // namespace
}  // namespace timing

int main(int count, char** words) {
  try {
    return timing::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "write_scale: %s\n", error.what());
    return 2;
  }
}
