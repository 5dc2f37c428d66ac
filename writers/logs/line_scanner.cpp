#include "writers/logs/line_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <system_error>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::logs {
namespace {

constexpr std::size_t block_size = 2 * longest_line;  // Stays in the cache between passes.
constexpr std::size_t npos = std::string_view::npos;

[[noreturn]] void fail(const std::string& path) {
  throw Error(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
}

struct Hit {
  std::size_t at = 0;
  unsigned flags = 0;
  bool operator<(const Hit& other) const { return at < other.at; }
};

class MarkerSearch {
 public:
  explicit MarkerSearch(std::span<const Marker> markers) {
    for (const Marker& marker : markers) {
      by_anchor_[marker.anchor].push_back(
          {marker.text, marker.text.find(marker.anchor), marker.flags});
    }
  }

  /// Where markers stand in `text`, in ascending order. Valid until the next call.
  const std::vector<Hit>& find_all(std::string_view text) {
    hits_.clear();
    for (const auto& [anchor, patterns] : by_anchor_) {
      const std::size_t earlier = hits_.size();
      for (std::size_t at = text.find(anchor); at != npos; at = text.find(anchor, at + 1)) {
        for (const Pattern& pattern : patterns) {
          if (pattern.matches(text, at)) hits_.push_back({at, pattern.flags});
        }
      }
      std::inplace_merge(hits_.begin(), hits_.begin() + earlier, hits_.end());
    }
    return hits_;
  }

 private:
  struct Pattern {
    std::string_view text;
    std::size_t anchor_at = 0;
    unsigned flags = 0;

    bool matches(std::string_view block, std::size_t anchor) const {
      if (anchor < anchor_at || anchor - anchor_at + text.size() > block.size()) return false;
      const char* start = block.data() + anchor - anchor_at;
      // The ends settle nearly every case without a call.
      return start[text.size() - 1] == text.back() && start[0] == text.front() &&
             std::memcmp(start, text.data(), text.size()) == 0;
    }
  };

  std::map<char, std::vector<Pattern>> by_anchor_;
  std::vector<Hit> hits_;
};

class Scanner {
 public:
  Scanner(std::span<const Marker> markers, const std::function<bool(const Line&)>& visit)
      : search_(markers), visit_(visit) {}

  /// `lines` begins at the start of a line, and ends with a line feed or with the file.
  void scan(std::string_view lines, std::uint64_t offset) {
    const std::vector<Hit>& hits = search_.find_all(lines);
    auto hit = hits.begin();
    for (std::size_t start = 0; start < lines.size();) {
      if (!wants_next_) {
        if (hit == hits.end()) return;
        // rfind would take a byte at a time.
        const void* before = memrchr(lines.data(), '\n', hit->at);
        if (before != nullptr) start = static_cast<const char*>(before) + 1 - lines.data();
      }
      const std::size_t end = std::min(lines.find('\n', start), lines.size());
      unsigned flags = 0;
      for (; hit != hits.end() && hit->at < end; ++hit) flags |= hit->flags;
      if (end - start <= longest_line) {
        wants_next_ =
            visit_({lines.substr(start, end - start), offset + start, end < lines.size(), flags});
      }
      start = end + 1;
    }
  }

 private:
  MarkerSearch search_;
  const std::function<bool(const Line&)>& visit_;
  bool wants_next_ = true;
};

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

std::string scan_lines(const std::string& path, std::span<const Marker> markers,
                       const std::function<bool(const Line&)>& visit) {
  const std::unique_ptr<std::FILE, Close> file(std::fopen(path.c_str(), "rb"));
  if (!file) fail(path);
  std::setvbuf(file.get(), nullptr, _IONBF, 0);

  Scanner scanner(markers, visit);
  std::vector<char> buffer(block_size);
  std::string head;
  std::uint64_t offset = 0;  // Of the buffer.
  std::size_t carried = 0;   // The start of a line, from the block before.
  bool in_long_line = false;
  for (;;) {
    const std::size_t size =
        carried + std::fread(buffer.data() + carried, 1, block_size - carried, file.get());
    if (std::ferror(file.get()) != 0) fail(path);
    const std::string_view block(buffer.data(), size);
    // A carriage return alone, as after a progress bar, ends a line too.
    for (std::size_t at = block.find('\r'); at != npos; at = block.find('\r', at + 1)) {
      if (at + 1 == size || block[at + 1] != '\n') buffer[at] = '\n';
    }
    if (offset == 0) head = block.substr(0, 8);

    const bool is_last = size < block_size;
    std::size_t start = 0;
    if (in_long_line) start = std::min(block.find('\n'), size);
    const std::size_t end = is_last ? size : block.rfind('\n') + 1;
    if (start < end) scanner.scan(block.substr(start, end - start), offset + start);
    if (is_last) return head;

    in_long_line = end == 0;
    carried = in_long_line ? 0 : size - end;
    std::memmove(buffer.data(), buffer.data() + end, carried);
    offset += size - carried;
  }
}

}  // namespace timing::logs
