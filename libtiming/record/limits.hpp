// Calls beyond these limits go to one pooled timer, and are counted as a problem.
#pragma once

#include <cstddef>

namespace timing::record {

inline constexpr std::size_t max_name_bytes = 1024;
inline constexpr std::size_t max_names = 131'072;
/// For each thread.
inline constexpr std::size_t max_paths = 131'072;
/// Of distinct regions, and again of recursive entries.
inline constexpr std::size_t max_depth = 16'384;
/// Further threads carry on in the trees of those that have ended.
inline constexpr std::size_t max_threads = 4096;
/// Distinct problems on one rank.
inline constexpr std::size_t max_problems = 256;

}  // namespace timing::record
