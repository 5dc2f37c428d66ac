#include <fmt/format.h>

#include "libtiming/profile/step_bins.hpp"
#include "writers/hdf5/file.hpp"
#include "writers/hdf5/hdf5.hpp"
#include "writers/hdf5/input.hpp"
#include "writers/hdf5/rank_reader.hpp"

namespace timing::hdf5 {
namespace {

Range ranks_of(const Profile& profile) { return {0, profile.ranks - 1}; }

void read_format(const File& file, Profile& profile) {
  if (text_attribute(file.id(), "format") != format_name) {
    file.refuse("is not a libtiming result: it is an HDF5 file of another program");
  }
  const std::int64_t version = integer_attribute(file.id(), "format_version").value_or(0);
  if (version > format_version) {
    file.refuse(fmt::format("has format {}, and this libtiming reads up to {}: use a newer release",
                            version, format_version));
  }
  if (version < 1) throw Failure("it has no format version");
  const std::int64_t ranks = integer_attribute(file.id(), "ranks").value_or(0);
  if (!Range{1, max_ranks}.holds(ranks)) {
    throw Failure(fmt::format("it declares {} ranks; the limits are 1 and {}", ranks, max_ranks));
  }
  profile.ranks = static_cast<std::int32_t>(ranks);
}

void read_statistics(const Group& group, const Profile& profile, Table<Summary>& table) {
  const Handle type = StoredSummary::type();
  const Range rank = or_none(ranks_of(profile));
  for (const MetricInfo& metric : metrics) {
    if (!group.has(metric.name)) continue;
    const Dataset dataset = group.column(metric.name);
    dataset.expect_size(table.rows());
    dataset.expect_stored();
    const auto column = table.edit(metric.metric);
    dataset.each_record<StoredSummary>(type, [&](std::size_t row, const StoredSummary& value) {
      if (!Range{0, profile.ranks}.holds(value.ranks) || !rank.holds(value.min_rank) ||
          !rank.holds(value.max_rank)) {
        dataset.fail("names a rank that the run lacks");
      }
      column[row] = {static_cast<std::int32_t>(value.ranks),
                     value.min_rank,
                     value.max_rank,
                     value.min,
                     value.max,
                     value.sum,
                     value.stddev};
    });
  }
}

void read_timers(const Group& group, Profile& profile) {
  auto& rows = profile.timers;
  rows.resize(group.column("mpi_call").whole_rows());
  group.integers("mpi_call", rows, {0, 1}, &Timer::mpi_call);
  group.texts("name", rows, &Timer::name);
  group.texts("file", rows, &Timer::file);
  const auto read_use = [&](const std::string& name, Use Timer::*use) {
    group.integers(name + "_rank", rows, ranks_of(profile), [use](Timer& row, std::int64_t value) {
      (row.*use).rank = static_cast<std::int32_t>(value);
    });
    group.integers(name + "_position", rows, {0, no_index}, [use](Timer& row, std::int64_t value) {
      (row.*use).position = static_cast<Index>(value);
    });
  };
  read_use("first", &Timer::first);
  read_use("last", &Timer::last);
}

void read_edges(const Group& group, Profile& profile) {
  profile.edges.resize(group.column("caller").whole_rows());
  group.integers("caller", profile.edges, rows_of(profile.timers), &Edge::caller);
  group.integers("callee", profile.edges, rows_of(profile.timers), &Edge::callee);
}

void read_paths(const Group& group, Profile& profile) {
  auto& rows = profile.paths;
  rows.resize(group.column("parent").whole_rows());
  group.integers("parent", rows, or_none(rows_of(rows)), &Path::parent);
  group.integers("timer", rows, rows_of(profile.timers), &Path::timer);
  for (Index row = 0; row < rows.size(); ++row) {
    if (stored(rows[row].parent) >= row)
      group.column("parent").fail("puts a path before its parent");
  }
}

void read_steps(const Group& group, Profile& profile) {
  auto& rows = profile.steps;
  rows.resize(group.column("timer").whole_rows());
  group.integers("timer", rows, or_none(rows_of(profile.timers)), &StepBin::timer);
  constexpr auto last = static_cast<std::int64_t>(first_step_of_bin(max_step_bins - 1));
  group.integers("first_step", rows, {0, last},
                 [](StepBin& row, std::int64_t step) { row.bin = bin_of_step(step); });
}

void read_rank_info(const Group& group, Profile& profile) {
  auto& rows = profile.rank_info;
  group.rank_column(rows, profile.ranks);
  group.texts("host", rows, &RankInfo::host);
  group.integers("finished", rows, {0, 1}, &RankInfo::finished);
  for (const FactInfo& fact : facts) {
    if (!group.has(fact.name)) continue;
    group.integers(fact.name, rows, any_value,
                   [&](RankInfo& row, std::int64_t value) { row[fact.fact] = value; });
  }
}

void read_open(const Group& group, Profile& profile) {
  auto& rows = profile.open;
  rows.resize(group.column("rank").whole_rows());
  group.integers("rank", rows, ranks_of(profile), &OpenRegion::rank);
  group.integers("thread", rows, any_int32, &OpenRegion::thread);
  group.integers("path", rows, rows_of(profile.paths), &OpenRegion::path);
  group.integers("duration", rows, any_value, &OpenRegion::open_ns);
}

void read_problems(const Group& group, Profile& profile) {
  auto& rows = profile.problems;
  rows.resize(group.column("count").whole_rows());
  group.integers("count", rows, any_value, &Problem::count);
  group.texts("kind", rows, &Problem::kind);
  group.texts("name", rows, &Problem::name);
  group.texts("detail", rows, &Problem::detail);
  group.integers("first_rank", rows, ranks_of(profile), &Problem::first_rank);
  group.integers("ranks", rows, any_int32, &Problem::ranks);
}

void read_metadata(const Group& group, Profile& profile) {
  using Entry = std::pair<std::string, std::string>;
  std::vector<Entry> rows(group.column("key").whole_rows());
  group.texts("key", rows, &Entry::first);
  group.texts("value", rows, &Entry::second);
  for (Entry& row : rows) profile.metadata.insert(std::move(row));
}

Profile read_profile(const File& file) {
  const auto group = [&](const char* path) { return Group(file.id(), path); };
  Profile profile;
  read_format(file, profile);
  read_metadata(group("/metadata"), profile);
  read_rank_info(group("/ranks"), profile);
  read_timers(group("/timers"), profile);
  read_edges(group("/edges"), profile);
  read_paths(group("/paths"), profile);
  read_steps(group("/steps"), profile);
  read_open(group("/open"), profile);
  read_problems(group("/problems"), profile);
  profile.fit_tables();
  read_statistics(group("/timers/statistics"), profile, profile.timer_values);
  read_statistics(group("/edges/statistics"), profile, profile.edge_values);
  read_statistics(group("/paths/statistics"), profile, profile.path_values);
  read_statistics(group("/steps/statistics"), profile, profile.step_values);
  return profile;
}

class FileResult : public Result {
 public:
  explicit FileResult(const std::filesystem::path& path)
      : file_(path, File::Mode::read),
        profile_(file_.attempt([&] { return read_profile(file_); })) {}

  const Profile& profile() const override { return profile_; }

  std::optional<RankProfile> rank(std::int32_t rank) const override {
    return file_.attempt([&] { return reader().read(rank); });
  }

  std::vector<std::int64_t> across_ranks(std::span<const Index> timers,
                                         Metric metric) const override {
    return file_.attempt([&] { return reader().timers().across_ranks(timers, metric); });
  }

  RankStream rank_stream() const override {
    return [this, last = -1]() mutable -> std::optional<RankProfile> {
      const auto next = file_.attempt([&] { return reader().after(last); });
      if (!next) return std::nullopt;
      last = *next;
      return rank(last);
    };
  }

 private:
  RankReader& reader() const {
    if (!reader_) reader_ = std::make_unique<RankReader>(file_.id(), profile_);
    return *reader_;
  }

  File file_;
  Profile profile_;
  mutable std::unique_ptr<RankReader> reader_;
};

}  // namespace

std::unique_ptr<Result> open(const std::filesystem::path& path) {
  return std::make_unique<FileResult>(path);
}

}  // namespace timing::hdf5
