#include "libtiming/profile/encoding.hpp"

#include <algorithm>

#include "libtiming/profile/bytes.hpp"
#include "libtiming/profile/step_bins.hpp"

namespace timing {
namespace {

/// A value to fill when reading, and a constant when writing.
template <class Io, class Value>
using Ref = std::conditional_t<Io::reads, Value&, const Value&>;

template <class Io, class... Integers>
void numbers(Io& io, Integers&... values) {
  (io.number(values), ...);
}

template <class Io, class List, class Each>
void list(Io& io, List& items, Each each) {
  const std::size_t size = io.count(items.size());
  if constexpr (Io::reads) items.resize(size);
  for (auto& item : items) each(item);
}

template <class Io, class Map, class Each>
void dictionary(Io& io, Map& entries, Each each_value) {
  std::size_t size = io.count(entries.size());
  if constexpr (Io::reads) {
    for (std::string key; size > 0; --size) {
      io.text(key);
      each_value(entries[key]);
    }
  } else {
    for (const auto& [key, value] : entries) {
      io.text(key);
      each_value(value);
    }
  }
}

template <class Io>
void cell(Io& io, Ref<Io, std::int64_t> value) {
  io.number(value);
  if constexpr (Io::reads) Io::require(value >= unknown);
}

template <class Io>
void cell(Io& io, Ref<Io, Accumulator> value) {
  io.number(value.ranks);
  if (value.ranks == 0) return;
  numbers(io, value.min, value.min_rank);
  if (value.ranks == 1) {
    if constexpr (Io::reads) value = Accumulator::of(value.min, value.min_rank);
    return;
  }
  numbers(io, value.max, value.max_rank);
  io.raw(value.sum);
  io.raw(value.sum_of_squares);
}

template <class Cell>
void table(ByteWriter& io, const Table<Cell>& values, std::size_t /*rows*/) {
  std::uint64_t present = 0;
  for (const MetricInfo& metric : metrics) {
    present |= std::uint64_t{values.has(metric.metric)} << index_of(metric.metric);
  }
  io.number(present);
  for (const MetricInfo& metric : metrics) {
    for (const Cell& value : values.column(metric.metric)) cell(io, value);
  }
}

template <class Cell>
void table(ByteReader& io, Table<Cell>& values, std::size_t rows) {
  std::uint64_t present = 0;
  io.number(present);
  if (present >> metrics.size() != 0) throw Error("the timings are from a newer libtiming");
  values.resize(rows);
  for (const MetricInfo& metric : metrics) {
    if ((present >> index_of(metric.metric) & 1U) == 0) continue;
    ByteReader::require(rows <= io.left());
    for (Cell& value : values.edit(metric.metric)) cell(io, value);
  }
}

template <class Io>
void shape(Io& io, Ref<Io, Shape> value) {
  list(io, value.timers, [&](auto& timer) {
    io.text(timer.name);
    io.text(timer.file);
    io.flag(timer.mpi_call);
    numbers(io, timer.first.rank, timer.first.position, timer.last.rank, timer.last.position);
  });
  list(io, value.edges, [&](auto& edge) { numbers(io, edge.caller, edge.callee); });
  list(io, value.paths, [&](auto& path) { numbers(io, path.parent, path.timer); });
  list(io, value.steps, [&](auto& step) { numbers(io, step.timer, step.bin); });
}

template <class Io, class Value>
void layout(Io& io, Value& profile) {
  shape(io, profile);
  io.number(profile.ranks);
  dictionary(io, profile.metadata, [&](auto& text) { io.text(text); });
  list(io, profile.rank_info, [&](auto& rank) {
    io.number(rank.rank);
    io.text(rank.host);
    io.flag(rank.finished);
    const std::size_t known = io.count(facts.size());
    if (known > facts.size()) throw Error("the timings are from a newer libtiming");
    for (std::size_t fact = 0; fact < known; ++fact) cell(io, rank.values[fact]);
  });
  list(io, profile.open,
       [&](auto& open) { numbers(io, open.rank, open.thread, open.path, open.open_ns); });
  list(io, profile.problems, [&](auto& problem) {
    for (auto* text : {&problem.kind, &problem.name, &problem.detail}) io.text(*text);
    numbers(io, problem.count, problem.first_rank, problem.ranks);
  });
  table(io, profile.timer_values, profile.timers.size());
  table(io, profile.edge_values, profile.edges.size());
  table(io, profile.path_values, profile.paths.size());
  table(io, profile.step_values, profile.steps.size());

  if constexpr (requires { profile.metadata_ranks; }) {
    dictionary(io, profile.metadata_ranks, [&](auto& rank) { io.number(rank); });
  }
  if constexpr (requires { profile.threads; }) {
    list(io, profile.threads, [&](auto& rows) {
      io.number(rows.thread);
      list(io, rows.timers, [&](auto& timer) { io.number(timer); });
      table(io, rows.values, rows.timers.size());
    });
  }
}

template <class List, class Test>
void require_all(const List& items, Test test) {
  ByteReader::require(std::all_of(items.begin(), items.end(), test));
}

template <class Value>
void validate(const Value& profile) {
  const auto is_timer = [&](Index row) { return row < profile.timers.size(); };
  const auto is_rank = [&](std::int32_t rank) { return rank >= 0 && rank < profile.ranks; };
  ByteReader::require(profile.ranks > 0 && profile.ranks <= max_ranks);
  require_all(profile.edges, [&](Edge it) { return is_timer(it.caller) && is_timer(it.callee); });
  require_all(profile.paths, [&](const Path& it) {
    return is_timer(it.timer) && (it.parent == no_index || it.parent < &it - profile.paths.data());
  });
  require_all(profile.steps, [&](StepBin it) {
    return (it.timer == no_index || is_timer(it.timer)) && it.bin < max_step_bins;
  });
  require_all(profile.rank_info, [&](const RankInfo& it) { return is_rank(it.rank); });
  require_all(profile.open,
              [&](OpenRegion it) { return is_rank(it.rank) && it.path < profile.paths.size(); });
  require_all(profile.problems, [&](const Problem& it) {
    return it.count >= 0 && it.ranks > 0 && it.ranks <= profile.ranks;
  });
  if constexpr (requires { profile.metadata_ranks; }) {
    require_all(profile.metadata,
                [&](auto& it) { return profile.metadata_ranks.contains(it.first); });
  }
  if constexpr (requires { profile.threads; }) {
    ByteReader::require(profile.rank_info.size() == 1);
    for (const ThreadRows& rows : profile.threads) require_all(rows.timers, is_timer);
  }
}

}  // namespace

template <class Value>
std::string encode(const Value& profile) {
  const std::size_t rows = profile.timers.size() + profile.paths.size();
  ByteWriter writer(rows * (std::is_same_v<Value, RankProfile> ? 64 : 256));
  layout(writer, profile);
  return std::move(writer).take();
}

template <class Value>
Value decode(std::string_view bytes) {
  ByteReader reader(bytes);
  Value profile;
  layout(reader, profile);
  ByteReader::require(reader.left() == 0);
  validate(profile);
  return profile;
}

template std::string encode(const RankProfile&);
template std::string encode(const PartialProfile&);
template RankProfile decode(std::string_view);
template PartialProfile decode(std::string_view);

}  // namespace timing
