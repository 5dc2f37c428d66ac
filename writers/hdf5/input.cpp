#include "writers/hdf5/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace timing::hdf5 {
namespace {

/// No deflate stream packs better.
constexpr std::size_t best_compression = 1032;

/// Not valid unless there is one value of that class under the name.
Handle open_attribute(hid_t object, const char* name, H5T_class_t kind) {
  if (check(H5Aexists(object, name)) == 0) return {};
  Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  const Handle type(H5Aget_type(attribute));
  const bool fits = H5Tget_class(type) == kind && H5Tis_variable_str(type) == 0 &&
                    H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1;
  return fits ? std::move(attribute) : Handle();
}

std::string_view without_padding(std::string_view text) {
  constexpr std::array<char, 16> padding{};
  while (text.size() >= padding.size() &&
         std::memcmp(&text[text.size() - padding.size()], padding.data(), padding.size()) == 0) {
    text.remove_suffix(padding.size());
  }
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

}  // namespace

std::optional<std::string> text_attribute(hid_t object, const char* name) {
  const Handle attribute = open_attribute(object, name, H5T_STRING);
  if (!attribute.valid()) return std::nullopt;
  const Handle type(H5Aget_type(attribute));
  std::string text(H5Tget_size(type), '\0');
  check(H5Aread(attribute, type, text.data()));
  return std::string(without_padding(text));
}

std::optional<std::int64_t> integer_attribute(hid_t object, const char* name) {
  const Handle attribute = open_attribute(object, name, H5T_INTEGER);
  if (!attribute.valid()) return std::nullopt;
  std::int64_t value = 0;
  check(H5Aread(attribute, H5T_NATIVE_INT64, &value));
  return value;
}

Dataset::Dataset(hid_t group, const std::string& group_path, std::string_view name, int dimensions)
    : path_(fmt::format("{}/{}", group_path, name)), dimensions_(dimensions) {
  try {
    const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    check(H5Pset_chunk_cache(access, 0, 0, 1));  // Each chunk is asked for once.
    dataset_ = Handle(H5Dopen2(group, std::string(name).c_str(), access));
  } catch (const Failure& failure) {
    fail(fmt::format("cannot be opened ({})", failure.what()));
  }
  type_ = Handle(H5Dget_type(dataset_));
  space_ = Handle(H5Dget_space(dataset_));
  if (H5Sget_simple_extent_ndims(space_) != dimensions) fail("has the wrong shape");
  check(H5Sget_simple_extent_dims(space_, size_.data(), nullptr));

  const Handle creation(H5Dget_create_plist(dataset_));
  const H5D_layout_t layout = H5Pget_layout(creation);
  if (layout == H5D_VIRTUAL || H5Pget_external_count(creation) != 0) fail("lies in another file");
  if (layout == H5D_CHUNKED) check(H5Pget_chunk(creation, dimensions, chunk_.data()));
  const std::size_t element = std::max<std::size_t>(H5Tget_size(type_), 1);
  if (chunk_[0] == 0 || chunk_[1] == 0 || chunk_[0] > max_chunk_bytes / element / chunk_[1]) {
    fail(fmt::format("declares chunks of over {} bytes", max_chunk_bytes));
  }
  if (layout != H5D_CHUNKED) chunk_[0] = max_chunk_bytes / element;
}

void Dataset::fail(std::string_view what) const {
  throw Failure(fmt::format("{} {}", path_, what));
}

void Dataset::expect_size(std::size_t rows, std::size_t ranks) const {
  if (size_ != Extent{rows, ranks}) fail("does not have the size of its table");
}

void Dataset::expect_type(hid_t type) const {
  if (check(H5Tequal(type_, type)) == 0) fail("has the wrong type");
}

void Dataset::expect_stored() const {
  if (size() * H5Tget_size(type_) / best_compression > H5Dget_storage_size(dataset_)) {
    fail(fmt::format("declares {} rows and holds fewer", size()));
  }
}

std::size_t Dataset::whole_rows() const {
  if (size() > max_rows) fail(fmt::format("declares {} rows; the limit is {}", size(), max_rows));
  expect_stored();
  return size();
}

void Dataset::read(hid_t type, Extent first, Extent count, void* out) const {
  if (count[0] == 0) return;
  try {
    const Handle memory(H5Screate_simple(dimensions_, count.data(), nullptr));
    check(
        H5Sselect_hyperslab(space_, H5S_SELECT_SET, first.data(), nullptr, count.data(), nullptr));
    check(H5Dread(dataset_, type, memory, space_, H5P_DEFAULT, out));
  } catch (const Failure& failure) {
    fail(fmt::format("cannot be read ({})", failure.what()));
  }
}

std::vector<std::int64_t> Dataset::integers(Extent first, Extent count, Range range) const {
  expect_type(H5T_NATIVE_INT64);
  std::vector<std::int64_t> values(count[0] * count[1]);
  read(H5T_NATIVE_INT64, first, count, values.data());
  for (const std::int64_t value : values) {
    if (!range.holds(value)) fail(fmt::format("holds {}, which is out of range", value));
  }
  return values;
}

std::vector<std::int64_t> Dataset::integers(std::size_t first, std::size_t count,
                                            Range range) const {
  return integers(Extent{first, 0}, Extent{count, 1}, range);
}

std::vector<std::int64_t> Dataset::integers(const Tile& tile, Range range) const {
  const auto extent = [](std::int64_t rows, std::int64_t ranks) {
    return Extent{static_cast<hsize_t>(rows), static_cast<hsize_t>(ranks)};
  };
  return integers(extent(tile.first_row, tile.first_rank), extent(tile.rows, tile.ranks), range);
}

void Dataset::each_chunk(hid_t type, const UseChunk& use) const {
  const std::size_t rows = whole_rows();
  const std::size_t step = std::min<std::size_t>(chunk_[0], rows);
  std::vector<std::byte> buffer(step * H5Tget_size(type));
  for (std::size_t first = 0; first < rows; first += step) {
    const std::size_t count = std::min(step, rows - first);
    read(type, {first, 0}, {count, 1}, buffer.data());
    use(first, count, buffer.data());
  }
}

void Dataset::each_text(const std::function<void(std::size_t, std::string_view)>& use) const {
  if (H5Tget_class(type_) != H5T_STRING || H5Tis_variable_str(type_) != 0) {
    fail("has the wrong type");
  }
  const std::size_t width = H5Tget_size(type_);
  each_chunk(type_, [&](std::size_t first, std::size_t count, const std::byte* bytes) {
    for (std::size_t at = 0; at < count; ++at) {
      use(first + at, {reinterpret_cast<const char*>(bytes) + at * width, width});
    }
  });
}

Group::Group(hid_t file, std::string path) : path_(std::move(path)) {
  try {
    group_ = Handle(H5Gopen2(file, path_.c_str(), H5P_DEFAULT));
  } catch (const Failure& failure) {
    throw Failure(fmt::format("{} cannot be opened ({})", path_, failure.what()));
  }
}

bool Group::has(std::string_view name) const {
  return check(H5Lexists(group_, std::string(name).c_str(), H5P_DEFAULT)) > 0;
}

void Group::each_text(std::string_view name, std::size_t rows,
                      const std::function<void(std::size_t, std::string_view)>& use) const {
  std::vector<std::int64_t> lengths;
  if (const std::string exact = fmt::format("{}_length", name); has(exact)) {
    lengths.resize(rows);
    integers(exact, lengths, {0}, [](std::int64_t& length, std::int64_t value) { length = value; });
  }
  const Dataset dataset = column(name);
  dataset.expect_size(rows);
  dataset.each_text([&](std::size_t row, std::string_view padded) {
    use(row, lengths.empty() ? without_padding(padded) : padded.substr(0, lengths[row]));
  });
}

}  // namespace timing::hdf5
