#include "benchmarks/scale/scale.hpp"

#include <fmt/format.h>
#include <mpi.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

#include "libtiming/profile/shape_builder.hpp"
#include "mpi_reduce/reduce.hpp"
#include "writers/hdf5/hdf5.hpp"

using namespace timing;

namespace {

struct Setup {
  int paths = 1000;
  bool differing = false;
  int ranks = 1;
};

/// Ten paths to a parent, each with a timer of its own, and times that vary by 20% between ranks.
/// With differing sets, each of 64 kinds of rank has its own names for a tenth of the leaves.
RankProfile make_rank(const Setup& setup, int rank) {
  RankProfile profile;
  ShapeBuilder builder(profile);
  for (int path = 0; path < setup.paths; ++path) {
    const int kind = setup.differing && path % 10 == 9 ? 1 + rank % 64 : 0;
    const Index timer = builder.timer(fmt::format("region_{}_{}", path, kind));
    const Index parent = path % 10 == 0 ? no_index : path - path % 10;
    builder.path({parent, timer});
    if (parent != no_index) builder.edge({parent, timer});
  }
  profile.fit_tables();
  std::mt19937_64 random(rank);
  std::uniform_real_distribution<double> noise(0.9, 1.1);
  for (Index row = 0, edge = 0; row < profile.timers.size(); ++row) {
    const auto noisy = [&](double ns) { return static_cast<std::int64_t>(ns * noise(random)); };
    const bool leaf = row % 10 != 0;
    const std::int64_t calls = 100 + row;
    const std::int64_t total = noisy(leaf ? 1e8 * (1 + row % 97) : 1e11);
    const std::int64_t self = leaf ? total : noisy(1e9);
    for (const auto& [metric, value] : {std::pair{Metric::calls, calls},
                                        {Metric::total, total},
                                        {Metric::self, self},
                                        {Metric::cpu, noisy(0.9 * total)},
                                        {Metric::cpu_estimated, 0},
                                        {Metric::depth_sum, calls * (leaf ? 2 : 1)},
                                        {Metric::shortest, noisy(0.5 * total / calls)},
                                        {Metric::longest, noisy(2.0 * total / calls)}}) {
      profile.timer_values.edit(row, metric) = value;
      if (metric > Metric::self) continue;
      profile.path_values.edit(row, metric) = value;
      if (leaf && metric != Metric::self) profile.edge_values.edit(edge, metric) = value;
    }
    if (leaf) ++edge;
  }
  profile.info().host = fmt::format("node{}", rank / 64);
  profile.place(rank, setup.ranks);
  return profile;
}

/// The slowest rank's time.
template <class Work>
double timed(Work work) {
  MPI_Barrier(MPI_COMM_WORLD);
  double seconds = -MPI_Wtime();
  work();
  seconds += MPI_Wtime();
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return seconds;
}

void reduce_one_timer_as_dbcsr_does() {
  std::array<double, 2> values{};
  for (int collective = 0; collective < 9; ++collective) {
    MPI_Allreduce(MPI_IN_PLACE, values.data(), 1, MPI_DOUBLE,
                  collective % 2 == 0 ? MPI_SUM : MPI_MAX, MPI_COMM_WORLD);
  }
}

/// Statistics in plain floating point, to check the reduction's integers against.
struct Expected {
  Summary summary{0, no_rank, no_rank, INFINITY, -1, 0, 0};
  long double mean = 0;
  long double squares = 0;

  void add(double value, int rank) {
    if (value < summary.min) std::tie(summary.min, summary.min_rank) = std::pair(value, rank);
    if (value > summary.max) std::tie(summary.max, summary.max_rank) = std::pair(value, rank);
    summary.sum += value;
    const long double before = std::exchange(mean, mean + (value - mean) / ++summary.ranks);
    squares += (value - before) * (value - mean);
  }

  bool matches(Summary found) const {
    const auto stddev = static_cast<double>(std::sqrt(squares / summary.ranks));
    return std::abs(std::exchange(found.stddev, 0) - stddev) <= 1e-9 * stddev && found == summary;
  }
};

/// Returns how many values were checked. Throws at the first that is wrong.
std::size_t check(const Setup& setup, const std::filesystem::path& path) {
  const auto result = hdf5::open(path);
  Profile reduced = result->profile();
  ShapeBuilder rows(reduced);
  std::array<Table<Expected>, 3> expected;
  const std::array found{&reduced.timer_values, &reduced.edge_values, &reduced.path_values};
  std::size_t checked = 0;
  for (int rank = 0; rank < setup.ranks; ++rank) {
    const RankProfile sent = make_rank(setup, rank);
    const RankProfile stored = result->rank(rank).value();
    const ShapeMap map = rows.absorb(sent);
    const ShapeMap stored_map = rows.absorb(stored);
    const std::array tables{&sent.timer_values, &sent.edge_values, &sent.path_values};
    const std::array kept{&stored.timer_values, &stored.edge_values, &stored.path_values};
    const std::array places{&map.timers, &map.edges, &map.paths};
    const std::array kept_places{&stored_map.timers, &stored_map.edges, &stored_map.paths};
    for (std::size_t table = 0; table < 3; ++table) {
      if (*tables[table] != *kept[table] || *places[table] != *kept_places[table]) {
        throw Error(fmt::format("the rows of rank {} are wrong", rank));
      }
      expected[table].resize(found[table]->rows());
      for (const MetricInfo& metric : metrics) {
        const auto values = tables[table]->column(metric.metric);
        for (std::size_t row = 0; row < values.size(); ++row, ++checked) {
          expected[table].edit(places[table]->at(row), metric.metric).add(values[row], rank);
        }
      }
    }
  }
  for (std::size_t table = 0; table < 3; ++table) {
    for (const MetricInfo& metric : metrics) {
      const auto wanted = expected[table].column(metric.metric);
      for (std::size_t row = 0; row < wanted.size(); ++row, ++checked) {
        if (!wanted[row].matches(found[table]->at(row, metric.metric)))
          throw Error("a statistic is wrong");
      }
    }
  }
  return checked;
}

double writer_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

void run(Setup setup, const std::filesystem::path& path) {
  const mpi::Transport ranks(MPI_COMM_WORLD);
  setup.ranks = ranks.size();
  const std::optional own = make_rank(setup, ranks.rank());
  const bool root = ranks.rank() == 0;

  std::optional<mpi::Contribution> contribution;
  std::optional<Profile> profile;
  const double statistics = timed([&] {
    contribution.emplace(ranks, own).merge();
    if (root) profile = reduce(contribution->shares());  // The writer's step, on the clock.
  });
  const double rows = timed([&] {
    if (!root) return contribution->deliver(nullptr);
    output::WriterProcess writer({path, Existing::replace, ""});
    contribution->deliver(&writer);
    writer.finish();
  });
  const double memory = bench::peak_megabytes();
  double most_memory = 0;
  MPI_Reduce(&memory, &most_memory, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
  constexpr int sampled = 2;
  const double baseline = timed([] {
    for (int timer = 0; timer < sampled; ++timer) reduce_one_timer_as_dbcsr_does();
  });
  if (!root) return;
  const double scaled = baseline / sampled * static_cast<double>(profile->timers.size());
  fmt::print(
      "{} ranks, {} timers: statistics {:.1f} ms, DBCSR's way {:.0f} ms ({:.0f}x); rows "
      "{:.0f} ms; writer's CPU {:.0f} ms; {:.1f} bytes a rank and path; peak {:.1f} MB on rank 0 "
      "and {:.1f} on any; {} "
      "values right\n",
      setup.ranks, profile->timers.size(), 1e3 * statistics, 1e3 * scaled, scaled / statistics,
      1e3 * rows, 1e3 * writer_seconds(),
      static_cast<double>(std::filesystem::file_size(path)) / setup.ranks / setup.paths, memory,
      most_memory, check(setup, path));
}

}  // namespace

void bench::run_at_scale(int paths, std::string_view sets, const std::filesystem::path& file) {
  MPI_Init(nullptr, nullptr);
  run({paths, sets == "differing"}, std::filesystem::absolute(file));
  MPI_Finalize();
}
