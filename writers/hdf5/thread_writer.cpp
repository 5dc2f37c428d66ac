#include "writers/hdf5/thread_writer.hpp"

#include <algorithm>

namespace timing::hdf5 {
namespace {

constexpr std::size_t chunk_rows = 4096;

}  // namespace

ThreadWriter::ThreadWriter(Output& output, hid_t root)
    : output_(output), group_(output.group(root, "threads")) {}

void ThreadWriter::set(Column& column, std::int64_t value) const {
  if (column.chunk.empty()) column.chunk.resize(chunk_rows, unknown);
  column.chunk[held_] = value;
}

void ThreadWriter::add(std::int32_t rank, const ThreadRows& thread, std::span<const Index> timers) {
  // A thread without timers gets one row, so that it is not lost.
  for (std::size_t row = 0; row < std::max<std::size_t>(thread.timers.size(), 1); ++row) {
    set(rank_, rank);
    set(thread_, thread.thread);
    set(timer_, stored(thread.timers.empty() ? no_index : timers[thread.timers[row]]));
    for (const MetricInfo& metric : metrics) {
      if (!thread.values.has(metric.metric)) continue;
      set(values_[index_of(metric.metric)], thread.values.at(row, metric.metric));
    }
    if (++held_ == chunk_rows) write_held();
  }
}

void ThreadWriter::write(Column& column, std::string_view name) {
  if (!column.dataset.valid()) {
    column.dataset = output_.sparse_integers(group_, name, std::array<hsize_t, 1>{0},
                                             std::array<hsize_t, 1>{chunk_rows});
  }
  const hsize_t size = written_ + held_;
  check(H5Dset_extent(column.dataset, &size));
  output_.write_integers(column.dataset, std::array<hsize_t, 1>{written_}, column.chunk);
  std::fill(column.chunk.begin(), column.chunk.end(), unknown);
}

void ThreadWriter::write_held() {
  write(rank_, "rank");
  write(thread_, "thread");
  write(timer_, "timer");
  for (const MetricInfo& metric : metrics) {
    Column& column = values_[index_of(metric.metric)];
    if (!column.chunk.empty()) write(column, metric.name);
  }
  written_ += std::exchange(held_, 0);
}

void ThreadWriter::finish() {
  if (held_ > 0) write_held();
  for (const MetricInfo& metric : metrics) {
    const Handle& dataset = values_[index_of(metric.metric)].dataset;
    if (dataset.valid()) describe(dataset, metric);
  }
}

}  // namespace timing::hdf5
