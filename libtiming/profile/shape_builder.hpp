#pragma once

#include <string_view>
#include <vector>

#include "libtiming/profile/row_finder.hpp"
#include "libtiming/profile/shape.hpp"

namespace timing {

/// For each row of one Shape, its row in another.
struct ShapeMap {
  std::vector<Index> timers;
  std::vector<Index> edges;
  std::vector<Index> paths;
  std::vector<Index> steps;
};

/// Finds rows of a Shape by content, in constant time, and appends those that it lacks.
class ShapeBuilder {
 public:
  /// The shape must outlive the builder, and change only through it.
  explicit ShapeBuilder(Shape& shape);

  Index timer(std::string_view name);
  Index edge(Edge edge);
  Index path(Path path);
  Index step(StepBin step);

  /// Makes room for that many rows.
  void reserve(std::size_t timers, std::size_t edges, std::size_t paths);

  /// Matches all of `other` by name.
  ShapeMap absorb(const Shape& other);

 private:
  Shape& shape_;
  RowFinder timers_;
  RowFinder edges_;
  RowFinder paths_;
  RowFinder steps_;
};

}  // namespace timing
