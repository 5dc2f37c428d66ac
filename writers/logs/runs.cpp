#include "writers/logs/runs.hpp"

#include <fmt/format.h>

#include "writers/text/numbers.hpp"

namespace timing::logs {

Metadata Banner::metadata(const char* format) const {
  Metadata all{{key::imported_from, format}};
  if (!program.empty()) all[key::program] = program;
  if (!version.empty()) all[key::program_version] = version;
  if (!start_time.empty()) all[key::start_time] = start_time;
  if (threads > 0) all[key::omp_threads] = std::to_string(threads);
  if (!states_ranks()) all[key::ranks_unknown] = "true";
  return all;
}

bool Runs::can_skip_rows() const {
  if (!current_ || !current_->has_table()) return false;
  return wanted_ ? *wanted_ != count_ : current_->announced && with_table_ > 0;
}

void Runs::check_rows(std::size_t rows) const {
  if (rows > most_rows) {
    throw Error(fmt::format("{} has a table of more than {} rows", path_, most_rows));
  }
}

void Runs::end_current() {
  if (!current_) return;
  if (current_->has_table()) ++with_table_;
  constexpr std::int64_t most_listed = 5;
  if (count_ <= most_listed) {
    const Banner& banner = current_->banner;
    listing_ += fmt::format("{}{}: {}", count_ > 1 ? "; " : "", count_,
                            banner.program.empty() ? "unnamed" : banner.program);
    if (!banner.start_time.empty()) listing_ += " at " + banner.start_time;
    if (!current_->has_table()) listing_ += ", cut off before its table";
  } else if (count_ == most_listed + 1) {
    listing_ += "; ...";
  }
  if (!wanted_ || *wanted_ == count_) kept_ = std::move(current_);
}

std::unique_ptr<Run> Runs::pick(std::vector<std::string>& notes) {
  end_current();
  if (!kept_) {
    throw Error(fmt::format("{} holds {}, so there is no run {}", path_,
                            text::counted(count_, "run"), wanted_.value_or(0)));
  }
  const bool must_choose = !wanted_ && count_ > 1 && with_table_ > 0;
  if (must_choose && kept_->has_table() && with_table_ == 1) {
    notes.push_back(fmt::format(
        "holds {} runs; took the last, as the others were cut off before their tables", count_));
  } else if (must_choose && kept_->has_table() && !kept_->announced) {
    notes.push_back(fmt::format(
        "the times start again, as in {} runs; took the last table (--run N picks another)",
        count_));
  } else if (must_choose) {
    throw Error(
        fmt::format("{} holds {} runs ({}): pick one with --run N", path_, count_, listing_));
  }
  if (!kept_->has_table()) {
    throw Error(fmt::format(
        "{}: the {} run was cut off before its timing table, is still running, or prints none",
        path_, kept_->banner.program));
  }
  if (kept_->damaged_lines > 0) {
    notes.push_back(fmt::format("left out {} in the table that could not be read",
                                text::counted(kept_->damaged_lines, "line")));
  }
  return std::move(kept_);
}

}  // namespace timing::logs
