// Values for people to read. They come in the units of Metric, and one that is not known (NaN)
// becomes "-".
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace timing::text {

inline constexpr double ns_per_second = 1e9;
constexpr double to_seconds(double ns) { return ns / ns_per_second; }

std::string fixed(double value, int decimals);
/// For a column of seconds: "12.346".
std::string seconds(double ns, int decimals = 3);
/// For a sentence: "820 ns", "1.25 ms", "43.0 s", "38 min", "6 h 35 min".
std::string duration(double ns);
/// "512 B", "1.50 GiB".
std::string bytes(double amount);
/// "12.0 J", "1.25 MJ".
std::string energy(double microjoules);
/// "1,234,567".
std::string count(double amount);
/// "1 rank", "4,096 ranks".
std::string counted(double amount, std::string_view noun);
/// 0.125 gives "12.5%".
std::string percent(double fraction, int decimals = 1);
/// Ascending ranks as "0-3,7". After `most` ranges the rest is ",...".
std::string rank_ranges(std::span<const std::int32_t> ranks, std::size_t most = SIZE_MAX);

}  // namespace timing::text
