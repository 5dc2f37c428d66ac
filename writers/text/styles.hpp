// One function for each style of render().
#pragma once

#include <string>

#include "writers/text/view.hpp"

namespace timing::text {

std::string table_style(const View& view);
std::string tree_style(const View& view);
std::string qe_style(const View& view);
std::string dbcsr_style(const View& view);
std::string drhook_merged_style(const View& view);
/// For a view of one rank.
std::string drhook_rank_style(const View& view);
std::string profiler_style(const View& view);

/// The default table's parts on threads, sizes, GPU time, energy and memory, where measured.
std::string detail_sections(const View& view, const std::vector<Index>& timers);

}  // namespace timing::text
