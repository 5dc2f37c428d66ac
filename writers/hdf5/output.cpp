#include "writers/hdf5/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "writers/hdf5/schema.hpp"

namespace timing::hdf5 {
namespace {

constexpr std::size_t compact_bytes = 4 << 10;
constexpr std::size_t chunk_bytes = 128 << 10;

/// Of fixed width, because HDF5 keeps text of variable length in a heap that has no checksum.
/// h5dump shows terminated text without its padding, but that cannot hold a NUL.
Handle text_type(std::size_t longest, bool holds_nul = false) {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, longest + 1));
  check(H5Tset_strpad(type, holds_nul ? H5T_STR_NULLPAD : H5T_STR_NULLTERM));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

void write_attribute(hid_t object, const char* name, hid_t type, const void* value) {
  const Handle space(H5Screate(H5S_SCALAR));
  const Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, type, value));
}

Handle dataset_creation() {
  Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_obj_track_times(creation, false));
  return creation;
}

/// The filters that ChunkEncoder stands in for.
Handle filtered_creation(bool shuffle) {
  Handle creation = dataset_creation();
  if (shuffle) check(H5Pset_shuffle(creation));
  check(H5Pset_deflate(creation, 1));
  check(H5Pset_fletcher32(creation));
  return creation;
}

Handle create_dataset(hid_t group, std::string_view name, hid_t type, hid_t space, hid_t creation) {
  return Handle(H5Dcreate2(group, std::string(name).c_str(), type, space, H5P_DEFAULT, creation,
                           H5P_DEFAULT));
}

std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

/// Whether the gaps between the values would cost more, shuffled, than shuffling saves.
bool is_sparse(std::span<const std::int64_t> chunk) {
  std::size_t changes = 0;
  std::size_t gaps = 0;
  for (std::size_t at = 1; at < chunk.size(); ++at) {
    if (chunk[at] == chunk[at - 1]) continue;
    ++changes;
    gaps += chunk[at] == unknown ? 1 : 0;
  }
  return 8 * gaps > changes;
}

}  // namespace

void set_attribute(hid_t object, const char* name, std::string_view text) {
  write_attribute(object, name, text_type(text.size()), std::string(text).c_str());
}

void set_attribute(hid_t object, const char* name, std::int64_t value) {
  write_attribute(object, name, H5T_NATIVE_INT64, &value);
}

Output::Output(const File& file)
    : file_(file),
      group_creation_(H5Pcreate(H5P_GROUP_CREATE)),
      compact_creation_(dataset_creation()),
      text_creation_(filtered_creation(false)),
      word_creation_(filtered_creation(true)),
      sparse_creation_(filtered_creation(true)) {
  keep_compact(group_creation_);
  check(H5Pset_layout(compact_creation_, H5D_COMPACT));
  check(H5Pset_fill_value(sparse_creation_, H5T_NATIVE_INT64, &unknown));
}

Handle Output::group(hid_t parent, const char* name) const {
  return Handle(H5Gcreate2(parent, name, H5P_DEFAULT, group_creation_, H5P_DEFAULT));
}

Handle Output::column(hid_t group, std::string_view name, hid_t type, std::size_t rows,
                      const Fill& fill) {
  if (rows > max_rows) throw Failure(fmt::format("a table has over {} rows", max_rows));
  const std::size_t size = H5Tget_size(type);
  const hsize_t extent = rows;
  const Handle space(H5Screate_simple(1, &extent, nullptr));
  const auto fill_buffer = [&](std::size_t first, std::size_t count) {
    buffer_.resize(count * size);
    std::fill(buffer_.begin(), buffer_.end(), std::byte{});
    fill(first, std::min(count, rows - first), buffer_.data());
  };

  if (rows * size <= compact_bytes) {
    Handle dataset = create_dataset(group, name, type, space, compact_creation_);
    if (rows == 0) return dataset;
    fill_buffer(0, rows);
    check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer_.data()));
    return dataset;
  }

  const bool text = H5Tget_class(type) == H5T_STRING;
  const hid_t creation = text ? text_creation_ : word_creation_;
  const hsize_t chunk = divide_up(rows, divide_up(rows, divide_up(chunk_bytes, size)));
  check(H5Pset_chunk(creation, 1, &chunk));
  Handle dataset = create_dataset(group, name, type, space, creation);
  for (hsize_t first = 0; first < rows; first += chunk) {
    fill_buffer(first, chunk);
    write_chunk(dataset, &first, encoder_.encode(buffer_, text ? 0 : size / 8));
  }
  return dataset;
}

void Output::texts(hid_t group, std::string_view name, std::span<const std::string_view> rows) {
  std::size_t longest = 0;
  bool holds_nul = false;
  for (const std::string_view row : rows) {
    longest = std::max(longest, row.size());
    holds_nul = holds_nul || row.find('\0') != std::string_view::npos;
  }
  if (longest > max_text_bytes) {
    throw Failure(fmt::format("a {} has over {} bytes", name, max_text_bytes));
  }
  column(group, name, text_type(longest, holds_nul), rows.size(),
         [&](std::size_t first, std::size_t count, std::byte* out) {
           for (const std::string_view row : rows.subspan(first, count)) {
             row.copy(reinterpret_cast<char*>(out), longest);
             out += longest + 1;
           }
         });
  if (holds_nul) {
    integers(group, fmt::format("{}_length", name), rows,
             [](std::string_view row) { return std::ssize(row); });
  }
}

Handle Output::sparse_integers(hid_t group, std::string_view name, std::span<const hsize_t> size,
                               std::span<const hsize_t> chunk) {
  const auto dimensions = static_cast<int>(size.size());
  std::vector<hsize_t> limit(size.begin(), size.end());
  std::replace(limit.begin(), limit.end(), hsize_t{0}, hsize_t{H5S_UNLIMITED});
  const Handle space(H5Screate_simple(dimensions, size.data(), limit.data()));
  check(H5Pset_chunk(sparse_creation_, dimensions, chunk.data()));
  return create_dataset(group, name, H5T_NATIVE_INT64, space, sparse_creation_);
}

void Output::write_integers(hid_t dataset, std::span<const hsize_t> at,
                            std::span<const std::int64_t> chunk) {
  constexpr std::uint32_t skip_shuffle = 1;
  if (is_sparse(chunk)) {
    write_chunk(dataset, at.data(), encoder_.encode_sparse(chunk), skip_shuffle);
  } else {
    write_chunk(dataset, at.data(), encoder_.encode(std::as_bytes(chunk), 1));
  }
}

void Output::write_chunk(hid_t dataset, const hsize_t* at, std::span<const std::uint8_t> bytes,
                         std::uint32_t skipped_filters) {
  check(H5Dwrite_chunk(dataset, H5P_DEFAULT, skipped_filters, at, bytes.size(), bytes.data()));
  file_.check_storage();
}

}  // namespace timing::hdf5
