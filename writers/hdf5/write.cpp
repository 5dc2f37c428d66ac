#include <fmt/format.h>

#include <algorithm>

#include "libtiming/profile/step_bins.hpp"
#include "writers/hdf5/hdf5.hpp"
#include "writers/hdf5/output.hpp"
#include "writers/hdf5/rank_writer.hpp"
#include "writers/hdf5/schema.hpp"

namespace timing::hdf5 {
namespace {

void write_statistics(Output& output, hid_t table, const Table<Summary>& values) {
  const Handle group = output.group(table, "statistics");
  const Handle type = StoredSummary::type();
  const auto stored_summary = [](const Summary& value) {
    return StoredSummary{value.min, value.max,   value.mean(),   value.stddev,
                         value.sum, value.ranks, value.min_rank, value.max_rank};
  };
  for (const MetricInfo& metric : metrics) {
    const auto column = values.column(metric.metric);
    if (column.empty()) continue;
    describe(output.records(group, metric.name, type, column, stored_summary), metric);
  }
}

void write_timers(Output& output, hid_t root, const Profile& profile) {
  const Handle group = output.group(root, "timers");
  const auto& rows = profile.timers;
  output.texts(group, "name", rows, &Timer::name);
  output.texts(group, "file", rows, &Timer::file);
  output.integers(group, "mpi_call", rows, &Timer::mpi_call);
  output.integers(group, "first_rank", rows, [](auto& row) { return row.first.rank; });
  output.integers(group, "first_position", rows, [](auto& row) { return row.first.position; });
  output.integers(group, "last_rank", rows, [](auto& row) { return row.last.rank; });
  output.integers(group, "last_position", rows, [](auto& row) { return row.last.position; });
  write_statistics(output, group, profile.timer_values);
}

void write_edges(Output& output, hid_t root, const Profile& profile) {
  const Handle group = output.group(root, "edges");
  output.integers(group, "caller", profile.edges, &Edge::caller);
  output.integers(group, "callee", profile.edges, &Edge::callee);
  write_statistics(output, group, profile.edge_values);
}

void write_paths(Output& output, hid_t root, const Profile& profile) {
  const Handle group = output.group(root, "paths");
  output.integers(group, "parent", profile.paths, [](Path row) { return stored(row.parent); });
  output.integers(group, "timer", profile.paths, &Path::timer);
  write_statistics(output, group, profile.path_values);
}

void write_steps(Output& output, hid_t root, const Profile& profile) {
  const Handle group = output.group(root, "steps");
  output.integers(group, "timer", profile.steps, [](StepBin row) { return stored(row.timer); });
  output.integers(group, "first_step", profile.steps, [](StepBin row) {
    return static_cast<std::int64_t>(first_step_of_bin(row.bin));
  });
  write_statistics(output, group, profile.step_values);
}

void write_rank_info(Output& output, hid_t root, const std::vector<RankInfo>& rows) {
  const Handle group = output.group(root, "ranks");
  output.integers(group, "rank", rows, &RankInfo::rank);
  output.texts(group, "host", rows, &RankInfo::host);
  output.integers(group, "finished", rows, &RankInfo::finished);
  for (const FactInfo& fact : facts) {
    const auto value = [&](const RankInfo& row) { return row[fact.fact]; };
    if (std::any_of(rows.begin(), rows.end(), [&](auto& row) { return value(row) != unknown; })) {
      describe(output.integers(group, fact.name, rows, value), fact);
    }
  }
}

void write_open(Output& output, hid_t root, const std::vector<OpenRegion>& rows) {
  const Handle group = output.group(root, "open");
  output.integers(group, "rank", rows, &OpenRegion::rank);
  output.integers(group, "thread", rows, &OpenRegion::thread);
  output.integers(group, "path", rows, &OpenRegion::path);
  set_attribute(output.integers(group, "duration", rows, &OpenRegion::open_ns), "unit", "ns");
}

void write_problems(Output& output, hid_t root, const std::vector<Problem>& rows) {
  const Handle group = output.group(root, "problems");
  output.texts(group, "kind", rows, &Problem::kind);
  output.texts(group, "name", rows, &Problem::name);
  output.texts(group, "detail", rows, &Problem::detail);
  output.integers(group, "count", rows, &Problem::count);
  output.integers(group, "first_rank", rows, &Problem::first_rank);
  output.integers(group, "ranks", rows, &Problem::ranks);
}

void write_metadata(Output& output, hid_t root, const Metadata& metadata) {
  const Handle group = output.group(root, "metadata");
  output.texts(group, "key", metadata, &Metadata::value_type::first);
  output.texts(group, "value", metadata, &Metadata::value_type::second);
}

}  // namespace

void write(const std::filesystem::path& path, const Profile& profile, const RankStream& ranks) {
  File file(path, File::Mode::create);
  file.attempt([&] {
    if (profile.ranks < 1 || profile.ranks > max_ranks) {
      throw Failure(fmt::format("{} ranks are not between 1 and {}", profile.ranks, max_ranks));
    }
    const hid_t root = file.id();
    set_attribute(root, "format", format_name);
    set_attribute(root, "format_version", format_version);
    set_attribute(root, "ranks", profile.ranks);
    Output output(file);
    write_metadata(output, root, profile.metadata);
    write_rank_info(output, root, profile.rank_info);
    write_timers(output, root, profile);
    write_edges(output, root, profile);
    write_paths(output, root, profile);
    write_steps(output, root, profile);
    write_open(output, root, profile.open);
    write_problems(output, root, profile.problems);
    write_ranks(output, root, profile, ranks);
  });
  file.finish();
}

}  // namespace timing::hdf5
