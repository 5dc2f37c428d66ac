// Settings that choose what a source looks at.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace timing::record {

/// The items of a setting that has commas between them.
std::vector<std::string> list_setting(const char* variable);
/// A whole number of 0 or more, or `otherwise`.
std::int64_t count_setting(const char* variable, std::int64_t otherwise);

/// Ranks as a setting gives them: "all", or such as "0,4-7".
class RankSet {
 public:
  RankSet(const char* variable, std::string_view otherwise);
  bool has_this_rank() const;
  /// How many of the job's ranks are in the set.
  std::int64_t size() const;

 private:
  struct Range {
    std::int32_t first;
    std::int32_t last;
  };
  bool parse(std::string_view text);

  std::vector<Range> ranges_;
};

}  // namespace timing::record
