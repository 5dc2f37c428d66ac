// The exports in CSV (RFC 4180, with LF line ends). docs/export.md has their columns.
#pragma once

#include "writers/text/view.hpp"

namespace timing::csv {

/// A row for each timer, with the statistics over ranks.
void write_reduced(const text::View& view, const text::Sink& sink);

/// A row for each rank and timer. `run` decides the columns.
void write_ranks(const Profile& run, const RankStream& ranks, const text::Sink& sink);

}  // namespace timing::csv
