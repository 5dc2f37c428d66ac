// The file in which all ranks of one host save their state, with no lock and no message.
//
// A rank appends two slots and then overwrites them in turn, so a kill at any instant leaves one of
// them whole. When its state outgrows a slot, it appends a larger one. A reader looks for headers
// and takes each rank's newest record whose checksums hold.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace timing::snapshot {

inline constexpr std::uint32_t format_version = 1;

/// What a slot starts with. An encoded RankProfile of `length` bytes follows.
struct Header {
  std::array<char, 8> magic{'\x89', 'T', 'I', 'M', 'P', 'A', 'R', 'T'};
  std::uint32_t version = format_version;
  std::int32_t rank = 0;
  std::int64_t started_at = 0;  ///< When the process first saved, in ns since 1970.
  std::uint64_t sequence = 0;
  std::uint64_t length = 0;
  std::uint64_t payload_checksum = 0;
  std::uint64_t header_checksum = 0;  ///< Of the bytes before it.
};

/// `<result>.parts`
std::filesystem::path parts_folder(const std::filesystem::path& result);
/// The result that a parts folder, or a file in one, stands for. Any other path is itself.
std::filesystem::path result_path(const std::filesystem::path& path);
/// `<run>.<host>.part` in that folder. A run's id has no dot.
std::filesystem::path part_path(const std::filesystem::path& result, std::string_view run,
                                std::string_view host);
/// The run that a file in the folder belongs to.
std::string run_of(const std::filesystem::path& file);
/// Removes a run's files, and the folder if that empties it.
void remove_parts(const std::filesystem::path& result, std::string_view run);

class PartWriter {
 public:
  /// Creates the folder and the file as needed, and holds nothing open in between. Throws Error,
  /// and then the previous record is still whole.
  void save(const std::filesystem::path& path, std::int32_t rank, std::string_view payload);

 private:
  struct Slot {
    std::int64_t offset = 0;
    std::size_t capacity = 0;
  };

  std::int64_t started_at_ = 0;
  std::uint64_t sequence_ = 0;
  std::array<Slot, 2> slots_;
};

struct Record {
  Header header;
  std::string_view payload;
};

/// The whole records in a file's bytes. Throws Error if one is of a newer format.
std::vector<Record> find_records(std::string_view bytes);

/// Whether a record is newer than another of the same rank.
bool is_newer(const Header& left, const Header& right);

}  // namespace timing::snapshot
