#include "libtiming/profile/shape_builder.hpp"

#include <bit>
#include <functional>

namespace timing {
namespace {

std::uint64_t hash_of(const Timer& timer) { return std::hash<std::string_view>{}(timer.name); }

template <class Pair>
std::uint64_t hash_of(const Pair& pair) {
  const auto bits = std::bit_cast<std::uint64_t>(pair) * 0xD6E8FEB86659FD93U;
  return bits ^ (bits >> 32U);
}

template <class Row>
void index_all(RowFinder& finder, const std::vector<Row>& rows) {
  for (Index row = 0; row < rows.size(); ++row) {
    finder.add(hash_of(rows[row]), row);
  }
}

template <class Pair>
Index find_or_append(RowFinder& finder, std::vector<Pair>& rows, Pair pair) {
  const Index row = finder.find_or_add(hash_of(pair), static_cast<Index>(rows.size()),
                                       [&](Index at) { return rows[at] == pair; });
  if (row == rows.size()) rows.push_back(pair);
  return row;
}

/// Ranks mostly have their rows in the same order, so the row after the last match is tried first.
Index next_guess(const std::vector<Index>& map) { return map.empty() ? 0 : map.back() + 1; }

template <class Pair>
void match(RowFinder& finder, std::vector<Pair>& rows, Pair pair, std::vector<Index>& map) {
  const Index guess = next_guess(map);
  map.push_back(guess < rows.size() && rows[guess] == pair ? guess
                                                           : find_or_append(finder, rows, pair));
}

Index mapped(const std::vector<Index>& map, Index row) {
  return row == no_index ? no_index : map[row];
}

void merge_into(Timer& timer, const Timer& other) {
  if (timer.file.empty() || (!other.file.empty() && other.file < timer.file)) {
    timer.file = other.file;
  }
  timer.mpi_call = timer.mpi_call || other.mpi_call;
  timer.first = std::min(timer.first, other.first);
  timer.last = std::max(timer.last, other.last);
}

}  // namespace

ShapeBuilder::ShapeBuilder(Shape& shape) : shape_(shape) {
  index_all(timers_, shape.timers);
  index_all(edges_, shape.edges);
  index_all(paths_, shape.paths);
  index_all(steps_, shape.steps);
}

Index ShapeBuilder::timer(std::string_view name) {
  auto& timers = shape_.timers;
  const Index row =
      timers_.find_or_add(std::hash<std::string_view>{}(name), static_cast<Index>(timers.size()),
                          [&](Index at) { return timers[at].name == name; });
  if (row == timers.size()) {
    timers.push_back({.name = std::string(name), .first = {0, row}, .last = {0, row}});
  }
  return row;
}

Index ShapeBuilder::edge(Edge edge) { return find_or_append(edges_, shape_.edges, edge); }
Index ShapeBuilder::path(Path path) { return find_or_append(paths_, shape_.paths, path); }
Index ShapeBuilder::step(StepBin step) { return find_or_append(steps_, shape_.steps, step); }

void ShapeBuilder::reserve(std::size_t timers, std::size_t edges, std::size_t paths) {
  timers_.reserve(timers);
  edges_.reserve(edges);
  paths_.reserve(paths);
  shape_.timers.reserve(timers);
  shape_.edges.reserve(edges);
  shape_.paths.reserve(paths);
}

ShapeMap ShapeBuilder::absorb(const Shape& other) {
  ShapeMap map;
  if (shape_.timers.empty()) reserve(other.timers.size(), other.edges.size(), other.paths.size());
  map.timers.reserve(other.timers.size());
  map.edges.reserve(other.edges.size());
  map.paths.reserve(other.paths.size());
  for (const Timer& theirs : other.timers) {
    const std::size_t known = shape_.timers.size();
    const Index guess = next_guess(map.timers);
    const bool guessed = guess < known && shape_.timers[guess].name == theirs.name;
    const Index row = guessed ? guess : timer(theirs.name);
    Timer& ours = shape_.timers[row];
    if (row == known) {
      ours.first = theirs.first;
      ours.last = theirs.last;
    }
    merge_into(ours, theirs);
    map.timers.push_back(row);
  }
  for (const Edge& theirs : other.edges) {
    match(edges_, shape_.edges, {map.timers[theirs.caller], map.timers[theirs.callee]}, map.edges);
  }
  for (const Path& theirs : other.paths) {
    match(paths_, shape_.paths, {mapped(map.paths, theirs.parent), map.timers[theirs.timer]},
          map.paths);
  }
  for (const StepBin& theirs : other.steps) {
    match(steps_, shape_.steps, {mapped(map.timers, theirs.timer), theirs.bin}, map.steps);
  }
  return map;
}

}  // namespace timing
