// Groups, columns and attributes of a file that is being read. Nothing in the file is trusted: all
// throw Failure for a size, type or value that is out of place.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "writers/hdf5/library.hpp"
#include "writers/hdf5/schema.hpp"

namespace timing::hdf5 {

/// Nothing if the attribute is missing or of another type.
std::optional<std::string> text_attribute(hid_t object, const char* name);
std::optional<std::int64_t> integer_attribute(hid_t object, const char* name);

/// The values that a column may hold, both ends included.
struct Range {
  std::int64_t low = unknown;
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  bool holds(std::int64_t value) const { return low <= value && value <= high; }
};

inline Range rows_of(const auto& list) { return {0, std::ssize(list) - 1}; }
inline Range or_none(Range range) { return {-1, range.high}; }
inline constexpr Range any_value{std::numeric_limits<std::int64_t>::min()};
inline constexpr Range any_int32{0, std::numeric_limits<std::int32_t>::max()};

class Dataset {
 public:
  Dataset(hid_t group, const std::string& group_path, std::string_view name, int dimensions);

  std::size_t size(int dimension = 0) const { return size_[dimension]; }
  /// Refuses another size. The second counts only for a matrix.
  void expect_size(std::size_t rows, std::size_t ranks = 1) const;
  /// Refuses a column that declares more than its bytes in the file can hold.
  void expect_stored() const;
  /// The rows of a column that is to be read whole, after the checks that this calls for.
  std::size_t whole_rows() const;

  std::vector<std::int64_t> integers(std::size_t first, std::size_t count, Range range) const;
  /// [row][rank]
  std::vector<std::int64_t> integers(const Tile& tile, Range range) const;
  /// Padded to the column's width.
  void each_text(const std::function<void(std::size_t, std::string_view)>& use) const;

  /// Calls `use(row, record)`, and holds a chunk at a time.
  template <class Record, class Use>
  void each_record(hid_t type, Use use) const {
    expect_type(type);
    each_chunk(type, [&](std::size_t first, std::size_t count, const std::byte* bytes) {
      const auto* records = reinterpret_cast<const Record*>(bytes);
      for (std::size_t at = 0; at < count; ++at) use(first + at, records[at]);
    });
  }

  [[noreturn]] void fail(std::string_view what) const;

 private:
  using Extent = std::array<hsize_t, 2>;
  using UseChunk = std::function<void(std::size_t first, std::size_t count, const std::byte*)>;

  void expect_type(hid_t type) const;
  void each_chunk(hid_t type, const UseChunk& use) const;
  std::vector<std::int64_t> integers(Extent first, Extent count, Range range) const;
  void read(hid_t type, Extent first, Extent count, void* out) const;

  std::string path_;
  Handle dataset_;
  Handle type_;
  Handle space_;
  int dimensions_;
  Extent size_{1, 1};
  Extent chunk_{1, 1};
};

class Group {
 public:
  /// `path` is from the root, such as "/timers".
  Group(hid_t file, std::string path);

  bool has(std::string_view name) const;
  Dataset column(std::string_view name) const { return {group_, path_, name, 1}; }
  Dataset matrix(std::string_view name) const { return {group_, path_, name, 2}; }

  /// Calls `set(row, value)` for each of `rows`, which must be as many as the column has.
  template <class Row, class Set>
  void integers(std::string_view name, std::vector<Row>& rows, Range range, Set set) const {
    const Dataset dataset = column(name);
    dataset.expect_size(rows.size());
    const auto values = dataset.integers(0, rows.size(), range);
    for (std::size_t row = 0; row < rows.size(); ++row) set(rows[row], values[row]);
  }

  /// A stored -1 becomes no_index in an Index.
  template <class Row, class Field>
  void integers(std::string_view name, std::vector<Row>& rows, Range range,
                Field Row::*field) const {
    integers(name, rows, range,
             [field](Row& row, std::int64_t value) { row.*field = static_cast<Field>(value); });
  }

  /// Makes a row for each entry of the column `rank`, which must ascend.
  template <class Row>
  void rank_column(std::vector<Row>& rows, std::int32_t ranks) const {
    rows.resize(column("rank").whole_rows());
    integers("rank", rows, {0, ranks - 1}, &Row::rank);
    for (std::size_t row = 1; row < rows.size(); ++row) {
      if (rows[row].rank <= rows[row - 1].rank) column("rank").fail("is out of order");
    }
  }

  template <class Row>
  void texts(std::string_view name, std::vector<Row>& rows, std::string Row::*field) const {
    each_text(name, rows.size(),
              [&](std::size_t row, std::string_view text) { rows[row].*field = text; });
  }

 private:
  void each_text(std::string_view name, std::size_t rows,
                 const std::function<void(std::size_t, std::string_view)>& use) const;

  std::string path_;
  Handle group_;
};

}  // namespace timing::hdf5
