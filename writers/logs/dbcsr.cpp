// The lines of an output of CP2K or DBCSR.
#include <algorithm>
#include <array>
#include <utility>

#include "writers/logs/dbcsr_run.hpp"
#include "writers/logs/fields.hpp"
#include "writers/logs/readers.hpp"

namespace timing::logs {
namespace {

/// Reads from the right, so that anything may stand before the name.
std::optional<DbcsrRow> parse_row(std::string_view text, bool has_max_rank) {
  DbcsrRow row;
  bool valid = true;
  const auto whole_word = [&](std::string_view word, auto take_number) {
    const auto value = take_number(word);
    valid = valid && value && word.empty();
    return value.value_or(unknown);
  };
  if (has_max_rank) {
    const std::int64_t rank = whole_word(take_last_word(text), take_count);
    if (rank != unknown && rank < max_ranks) row.max_rank = static_cast<std::int32_t>(rank);
  }
  std::optional<std::size_t> decimals;
  for (std::int64_t* cost :
       {&row.total.maximum, &row.total.average, &row.self.maximum, &row.self.average}) {
    std::string_view word = take_last_word(text);
    const bool negative = take(word, "-");
    *cost = whole_word(word, take_billionths);
    row.open = row.open || (negative && *cost > 0);
    if (*cost == unknown) continue;
    // All four have the same decimals, unless the line was cut in the last.
    const auto fraction = after(word, ".");
    if (!fraction || decimals.value_or(fraction->size()) != fraction->size()) return std::nullopt;
    decimals = fraction->size();
  }
  const std::int64_t depth = whole_word(take_last_word(text), take_billionths);
  if (depth != unknown) row.depth = static_cast<double>(depth) / 1e9;
  row.calls = whole_word(take_last_word(text), take_count);
  row.name = take_last_word(text);
  if (!valid || row.name.empty()) return std::nullopt;
  if (row.open) row.self = row.total = {};
  return row;
}

/// Within a run, a routine's time never falls from one table to the next.
bool starts_again(const std::vector<DbcsrRow>& earlier, const DbcsrRow& first_row) {
  const auto same = std::find_if(earlier.begin(), earlier.end(),
                                 [&](const DbcsrRow& row) { return row.name == first_row.name; });
  return same != earlier.end() && first_row.total.maximum != unknown &&
         first_row.total.maximum < same->total.maximum;
}

class DbcsrReader final : public Reader {
 public:
  std::span<const Marker> markers() const override {
    static constexpr std::array<Marker, 7> all{{{"SUBROUTINE", 'U'},
                                                {"PROGRAM STARTED AT", 'P'},
                                                {"CP2K| version string", 'P'},
                                                {"GLOBAL| Total number of message", 'B'},
                                                {"GLOBAL| Number of threads", 'B'},
                                                {"MPI: Number of processes", 'P'},
                                                {"OMP: Current number of threads", 'P'}}};
    return all;
  }

  bool read(const Line& line, Runs& runs) override {
    const std::string_view text = line.text;
    if (in_table_ && runs.count() != table_run_) in_table_ = false;
    if (in_table_ && read_in_table(line, runs)) return in_table_;

    if (contains(text, "SUBROUTINE") && contains(text, "CALLS") && contains(text, "ASD")) {
      is_energy_ = contains(text, "ENER");
      has_max_rank_ = contains(text, "MAXRANK");
      in_table_ = true;
      table_run_ = runs.count();
      rows_ = other_lines_ = 0;
    } else if (const auto time = after(text, "PROGRAM STARTED AT")) {
      auto& run = runs.start<DbcsrRun>();
      run.announced = true;
      run.banner.program = "CP2K";
      run.banner.start_time = trim(*time).substr(0, 19);
      std::replace(run.banner.start_time.begin(), run.banner.start_time.end(), ' ', 'T');
      in_table_ = false;
      library_ = {};
    } else if (contains(text, "|")) {
      read_setting(text, runs.current<DbcsrRun>());
    }
    return in_table_;
  }

 private:
  void read_setting(std::string_view text, DbcsrRun* run) {
    const auto read_count = [&](std::string_view label, std::int64_t& count) {
      if (contains(text, label)) count = count_after(text, label);
    };
    read_count("DBCSR| MPI: Number of processes", library_.ranks);
    read_count("DBCSR| OMP: Current number of threads", library_.threads);
    Banner& banner = run != nullptr && run->announced ? run->banner : library_;
    read_count("Total number of message passing processes", banner.ranks);
    read_count("Number of threads for this process", banner.threads);
    if (const auto version = after(text, "CP2K version")) banner.version = trim(*version);
  }

  /// Returns whether the line belongs to the table.
  bool read_in_table(const Line& line, Runs& runs) {
    if (contains(line.text, "----------")) {
      if (auto* run = runs.current<DbcsrRun>(); run != nullptr && rows_ > 0) {
        run->damaged_lines += other_lines_;
        if (!is_energy_) run->closed = true;
      }
      in_table_ = false;
      return true;
    }
    auto row = parse_row(line.text, has_max_rank_);
    if (row && (line.terminated || !has_max_rank_)) {
      add(std::move(*row), runs);
      return true;
    }
    if (line.text.empty() || contains(line.text, "MAXIMUM")) return true;
    // A few lines from elsewhere may interrupt a table; many mean that it never ended.
    if (++other_lines_ > 1000) in_table_ = false;
    return false;
  }

  void add(DbcsrRow row, Runs& runs) {
    auto* run = runs.current<DbcsrRun>();
    if (rows_ == 0) {
      if (run == nullptr || (!is_energy_ && !run->announced && starts_again(run->times, row))) {
        run = &runs.start<DbcsrRun>();
        run->banner = library_;
        table_run_ = runs.count();
      }
      (is_energy_ ? run->energies : run->times).clear();
      if (!is_energy_) {
        ++run->tables;
        run->closed = false;
        run->damaged_lines = 0;
      }
    }
    runs.check_rows(++rows_);
    run->damaged_lines += std::exchange(other_lines_, 0);
    (is_energy_ ? run->energies : run->times).push_back(std::move(row));
    // Only its rows tell where a run without a banner ends.
    if (run->announced && runs.can_skip_rows()) in_table_ = false;
  }

  Banner library_;  ///< What is stated outside an announced run.
  bool in_table_ = false;
  bool is_energy_ = false;
  bool has_max_rank_ = false;
  std::int64_t table_run_ = 0;
  std::size_t rows_ = 0;
  std::int64_t other_lines_ = 0;  ///< Since the last row.
};

}  // namespace

std::unique_ptr<Reader> dbcsr_reader() { return std::make_unique<DbcsrReader>(); }

}  // namespace timing::logs
