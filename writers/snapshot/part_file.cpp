#include "writers/snapshot/part_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstring>
#include <tuple>

#include "libtiming/profile/result.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::snapshot {
namespace {

namespace fs = std::filesystem;

/// Each step is one-to-one, so a change within any one word always changes the result.
std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min<std::size_t>(8, bytes.size() - at));
    sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15U, 29) + 1;
  }
  return sum;
}

std::string_view bytes_of(const Header& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

std::uint64_t checksum(const Header& header) {
  return checksum(bytes_of(header).substr(0, offsetof(Header, header_checksum)));
}

/// Someone may have removed the file, and another rank have made it anew.
bool still_owns(const Descriptor& file, std::int64_t offset, const Header& ours) {
  Header found;
  return pread(file.get(), &found, sizeof found, offset) == sizeof found &&
         found.magic == ours.magic && found.rank == ours.rank &&
         found.started_at == ours.started_at;
}

}  // namespace

fs::path parts_folder(const fs::path& result) { return result.string() + ".parts"; }

fs::path result_path(const fs::path& path) {
  const bool inside = path.extension() == ".part" || !path.has_filename();
  fs::path folder = inside ? fs::absolute(path).parent_path() : path;
  return folder.extension() == ".parts" ? folder.replace_extension() : path;
}

fs::path part_path(const fs::path& result, std::string_view run, std::string_view host) {
  return parts_folder(result) / fmt::format("{}.{}.part", run, host);
}

std::string run_of(const fs::path& file) {
  const std::string name = file.filename();
  return name.substr(0, name.find('.'));
}

void remove_parts(const fs::path& result, std::string_view run) {
  std::error_code error;
  const fs::path folder = parts_folder(result);
  for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
    if (run_of(at->path()) == run) unlink(at->path().c_str());
  }
  rmdir(folder.c_str());
}

void PartWriter::save(const fs::path& path, std::int32_t rank, std::string_view payload) {
  if (started_at_ == 0) {
    started_at_ = std::chrono::system_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
  }
  Header header{.rank = rank,
                .started_at = started_at_,
                .sequence = sequence_ + 1,
                .length = payload.size(),
                .payload_checksum = checksum(payload)};
  header.header_checksum = checksum(header);
  std::string record(bytes_of(header));
  record += payload;

  Descriptor file(path, O_RDWR | O_CREAT);
  // Another run that shares the folder removes it whenever it finds it empty.
  for (int attempt = 0; attempt < 3 && !file && errno == ENOENT; ++attempt) {
    mkdir(path.parent_path().c_str(), 0777);
    file = Descriptor(path, O_RDWR | O_CREAT);
  }
  if (!file) fail_to_write(path);

  Slot& slot = slots_[header.sequence % 2];
  if (record.size() <= slot.capacity && still_owns(file, slot.offset, header)) {
    if (lseek(file.get(), slot.offset, SEEK_SET) < 0 || !file.write(record)) fail_to_write(path);
  } else {
    // One appending write is atomic among the processes of a host, on every file system.
    record.resize(record.size() + record.size() / 2);
    const auto size = static_cast<ssize_t>(record.size());
    errno = ENOSPC;  // The usual cause of a short write, which sets none.
    if (fcntl(file.get(), F_SETFL, O_APPEND) != 0 ||
        write(file.get(), record.data(), size) != size) {
      fail_to_write(path);
    }
    slot = {lseek(file.get(), 0, SEEK_CUR) - size, record.size()};
  }
  if (!file.close()) fail_to_write(path);
  sequence_ = header.sequence;
}

std::vector<Record> find_records(std::string_view bytes) {
  const Header blank;
  const std::string_view magic(blank.magic.data(), blank.magic.size());
  std::vector<Record> records;
  for (std::size_t at = bytes.find(magic); at != std::string_view::npos;
       at = bytes.find(magic, at)) {
    if (bytes.size() - at < sizeof(Header)) break;
    Header header;
    std::memcpy(&header, bytes.data() + at, sizeof header);
    if (header.header_checksum != checksum(header)) {
      ++at;
      continue;
    }
    if (header.version != format_version) {
      throw Error(fmt::format("it has snapshot format {}, and this libtiming reads format {}",
                              header.version, format_version));
    }
    at += sizeof header;
    const std::string_view payload = bytes.substr(at, header.length);
    if (payload.size() != header.length || checksum(payload) != header.payload_checksum) continue;
    records.push_back({header, payload});
    at += payload.size();
  }
  return records;
}

bool is_newer(const Header& left, const Header& right) {
  return std::tie(left.started_at, left.sequence) > std::tie(right.started_at, right.sequence);
}

}  // namespace timing::snapshot
