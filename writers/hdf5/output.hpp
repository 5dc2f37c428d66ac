// Groups, columns and attributes of a file that is being written. All may throw Failure.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "writers/hdf5/chunk_encoder.hpp"
#include "writers/hdf5/file.hpp"

namespace timing::hdf5 {

void set_attribute(hid_t object, const char* name, std::string_view text);
void set_attribute(hid_t object, const char* name, std::int64_t value);

/// Adds the unit and meaning of an entry of `metrics` or `facts`.
template <class Info>
void describe(hid_t dataset, const Info& info) {
  set_attribute(dataset, "unit", info.unit);
  set_attribute(dataset, "description", info.meaning);
}

/// Every byte that it writes is under a checksum: that of the dataset's header for a small
/// column, and that of a chunk otherwise.
class Output {
 public:
  explicit Output(const File& file);

  Handle group(hid_t parent, const char* name) const;

  /// Puts `count` elements, from row `first` on, at `out`, which is zeroed.
  using Fill = std::function<void(std::size_t first, std::size_t count, std::byte* out)>;
  /// The elements are text, or whole 64-bit words.
  Handle column(hid_t group, std::string_view name, hid_t type, std::size_t rows, const Fill& fill);

  /// A column of `get(row)` for each of `rows`.
  template <class Rows, class Get>
  Handle records(hid_t group, std::string_view name, hid_t type, const Rows& rows, Get get) {
    return column(group, name, type, rows.size(),
                  [&](std::size_t first, std::size_t count, std::byte* out) {
                    auto* records = reinterpret_cast<decltype(get(rows[0]))*>(out);
                    for (std::size_t at = 0; at < count; ++at) records[at] = get(rows[first + at]);
                  });
  }

  template <class Rows, class Get>
  Handle integers(hid_t group, std::string_view name, const Rows& rows, Get get) {
    return records(group, name, H5T_NATIVE_INT64, rows,
                   [&](const auto& row) -> std::int64_t { return std::invoke(get, row); });
  }

  template <class Rows, class Get>
  void texts(hid_t group, std::string_view name, const Rows& rows, Get get) {
    std::vector<std::string_view> views;
    views.reserve(rows.size());
    for (const auto& row : rows) views.emplace_back(std::invoke(get, row));
    texts(group, name, views);
  }

  /// Integers that are `unknown` where no chunk is written. A size of 0 can be extended.
  Handle sparse_integers(hid_t group, std::string_view name, std::span<const hsize_t> size,
                         std::span<const hsize_t> chunk);
  void write_integers(hid_t dataset, std::span<const hsize_t> at,
                      std::span<const std::int64_t> chunk);

 private:
  void texts(hid_t group, std::string_view name, std::span<const std::string_view> rows);
  void write_chunk(hid_t dataset, const hsize_t* at, std::span<const std::uint8_t> bytes,
                   std::uint32_t skipped_filters = 0);

  const File& file_;
  // Property lists are slow to make, so each kind of object has one.
  Handle group_creation_;
  Handle compact_creation_;
  Handle text_creation_;
  Handle word_creation_;
  Handle sparse_creation_;
  ChunkEncoder encoder_;
  std::vector<std::byte> buffer_;
};

}  // namespace timing::hdf5
