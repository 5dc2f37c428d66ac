// The lines of drhook.prof.N.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "writers/logs/drhook_run.hpp"
#include "writers/logs/fields.hpp"
#include "writers/logs/readers.hpp"

namespace timing::logs {
namespace {

constexpr std::int64_t most_threads = 1 << 20;

/// A row gives each time twice: to a millisecond in all, and to 10 microseconds a call. This is the
/// finer of the two, moved if need be to where it prints as the other too.
std::int64_t refine(std::int64_t time_ns, std::int64_t per_call_ns, std::int64_t calls) {
  if (calls <= 0 || time_ns == unknown || per_call_ns == unknown) return time_ns;
  if (std::max<std::int64_t>(per_call_ns, 5000) > number_limit / calls) return time_ns;
  const std::int64_t product = per_call_ns * calls;
  const std::int64_t low = std::max(time_ns - 499'999, product - 4999 * calls);
  const std::int64_t high = std::min(time_ns + 499'999, product + 4999 * calls);
  if (low > high) return time_ns;
  return std::clamp(calls < 100 ? product : time_ns, low, high);
}

/// "name@thread", maybe with "*" before and with ":file" and " [cluster,size]" after.
bool parse_routine(std::string_view text, bool has_cluster, DrhookRow& row) {
  take(text, "*");
  if (has_cluster) text = text.substr(0, text.rfind(" ["));
  for (std::size_t at = text.find('@', 1); at != npos; at = text.find('@', at + 1)) {
    std::string_view rest = text.substr(at + 1);
    const std::int64_t thread = take_count(rest).value_or(unknown);
    if (thread < 1 || thread > most_threads || !(rest.empty() || take(rest, ":"))) continue;
    row.name = text.substr(0, at);
    row.thread = static_cast<std::int32_t>(thread - 1);
    row.file = rest;
    return true;
  }
  return false;
}

std::optional<DrhookRow> parse_row(std::string_view text, bool has_cluster) {
  if (!take_count(text)) return std::nullopt;
  take_word(text);  // The percentage, which is "nan" when all times are zero.
  take_word(text);  // The running sum.
  bool valid = true;
  const auto number = [&](auto take_number) {
    std::string_view word = take_word(text);
    const bool negative = take(word, "-");  // Dr.Hook's faults with recursion can give these.
    const auto value = take_number(word);
    valid = valid && value && word.empty();
    return negative && value != 0 ? unknown : value.value_or(unknown);
  };
  const auto per_call_ns = [&] {
    std::string_view word = take_word(text);
    const std::int64_t value = take_billionths(word).value_or(unknown);
    return value == unknown ? unknown : value / 1000;
  };
  DrhookRow row;
  const std::int64_t self_ns = number(take_billionths);
  const std::int64_t total_ns = number(take_billionths);
  row.calls = number(take_count);
  row.self_ns = refine(self_ns, per_call_ns(), row.calls);
  row.total_ns = refine(total_ns, per_call_ns(), row.calls);
  if (!valid || !parse_routine(text, has_cluster, row)) return std::nullopt;
  return row;
}

/// "(6,000; 99,992; 1,500; 1,000; 3,000)": sum, rate, mean, smallest and largest.
bool parse_sizes(std::string_view line, DrhookRow& row) {
  if (!take(line, "(") || !line.ends_with(')')) return false;
  std::string digits(line);
  std::erase(digits, ',');
  std::string_view text = digits;
  std::array<std::int64_t, 5> sizes{};
  for (std::int64_t& size : sizes) {
    std::string_view word = take_word(text);
    if (word.empty()) return false;
    size = take_count(word).value_or(unknown);
  }
  row.size = sizes[0];
  row.size_min = sizes[3];
  row.size_max = sizes[4];
  return true;
}

/// " : 20270102 063305"
std::string parse_stamp(std::string_view text) {
  take(text, ":");
  const std::string_view date = take_word(text);
  const std::string_view time = take_word(text);
  if (date.size() != 8 || time.size() != 6) return {};
  return fmt::format("{}-{}-{}T{}:{}:{}", date.substr(0, 4), date.substr(4, 2), date.substr(6),
                     time.substr(0, 2), time.substr(2, 2), time.substr(4));
}

class DrhookReader final : public Reader {
 public:
  std::span<const Marker> markers() const override {
    static constexpr std::array<Marker, 1> all{{{"Profiling information for program", 'P'}}};
    return all;
  }

  bool read(const Line& line, Runs& runs) override {
    if (table_ != nullptr && runs.count() != table_run_) table_ = nullptr;
    if (table_ != nullptr && read_in_table(line, runs)) return true;
    if (const auto rest = after(line.text, "Profiling information for program='")) {
      header_ = {.process = count_after(*rest, "proc#")};
      header_.banner.program = rest->substr(0, rest->rfind('\''));
      table_ = nullptr;
      in_header_ = true;
      other_lines_ = overhead_percent_ = 0;
    } else if (in_header_) {
      read_header(line.text, runs);
    } else if (table_ != nullptr) {
      // Nothing marks the end of the table, so only what looks like a row counts as lost.
      const std::string_view text = trim(line.text);
      if (contains(text, "@") || is_digit(text.front()) || text.front() == '(') {
        ++runs.current<DrhookRun>()->damaged_lines;
      }
      ++other_lines_;
    }
    // The first process repeats its header on standard error, where no table follows.
    if (other_lines_ > 20) {
      in_header_ = false;
      table_ = nullptr;
    }
    return in_header_ || table_ != nullptr;
  }

 private:
  void read_header(std::string_view text, Runs& runs) {
    if (contains(text, "routines called")) {
      header_.routines = count_after(text, "called");
    } else if (const auto start = after(text, "Instrumentation started")) {
      header_.banner.start_time = parse_stamp(*start);
    } else if (const auto end = after(text, " ended")) {
      header_.end_time = parse_stamp(*end);
    } else if (auto overhead = after(text, "overhead:")) {
      overhead_percent_ = take_billionths(*overhead).value_or(0);
    } else if (contains(text, "MB (rss)")) {
      const std::int64_t mebibytes = count_after(text, "(heap),");
      if (mebibytes > 0 && mebibytes < (std::int64_t{1} << 40))
        header_.peak_memory = mebibytes << 20;
    } else if (auto total = after(text, "-time is")) {
      header_.cpu_clock = contains(text, "CPU-time");
      header_.banner.ranks = count_after(*total, "(");
      header_.banner.threads = count_after(*total, "procs,");
      // The percentage is of the time without the overhead.
      const double share = static_cast<double>(overhead_percent_) / 1e11;
      const std::int64_t total_ns = take_billionths(*total).value_or(unknown);
      if (total_ns != unknown) {
        header_.overhead_ns = std::llround(static_cast<double>(total_ns) * share / (1 + share));
      }
    } else if (contains(text, "Routine@")) {
      has_cluster_ = contains(text, "[Cluster");
      start_table(runs);
    } else if (!contains(text, "Thread#")) {
      ++other_lines_;
    }
  }

  void start_table(Runs& runs) {
    // Without MPI, a process may count itself as number 0 or 1 of 0.
    if (header_.process == 0) header_.process = 1;
    if (header_.banner.ranks == 0) header_.banner.ranks = 1;
    if (!header_.banner.states_ranks() || header_.process < 1 ||
        header_.process > header_.banner.ranks) {
      throw Error(fmt::format("{}: the Dr.Hook header does not say which process of how many it is",
                              runs.path()));
    }
    auto* run = runs.current<DrhookRun>();
    if (run == nullptr || run->has_process(header_.process)) {
      run = &runs.start<DrhookRun>();
      run->banner = header_.banner;
      run->announced = true;
    }
    table_ = &run->open_table(header_, runs.path());
    table_run_ = runs.count();
    in_header_ = row_is_open_ = false;
    other_lines_ = 0;
  }

  /// Returns whether the line belongs to the table.
  bool read_in_table(const Line& line, Runs& runs) {
    const std::string_view text = line.text;
    if (text.empty()) return true;
    if (auto row = parse_row(text, has_cluster_)) {
      table_->rows.push_back(std::move(*row));
      runs.check_rows(table_->rows.size());
      other_lines_ = 0;
      row_is_open_ = true;
      return true;
    }
    if (table_->rows.empty()) return contains(text, "(Size;") || contains(text, "(self)");
    // What is under a row that could not be read must not go to the one before.
    if (!row_is_open_) return false;
    DrhookRow& row = table_->rows.back();
    if (parse_sizes(text, row)) return true;
    // Callers start under the name, and each further one stands more to the left.
    const bool is_indented = text.size() - trim(text).size() + 8 * row.callers.size() > 80;
    row_is_open_ = is_indented && line.terminated && !contains(text, "@") && !contains(text, ";");
    if (!row_is_open_) return false;
    row.callers.emplace_back(trim(text));
    runs.check_rows(row.callers.size());
    return true;
  }

  DrhookTable header_;
  std::int64_t overhead_percent_ = 0;  ///< Times 10^9.
  bool in_header_ = false;
  bool has_cluster_ = false;
  bool row_is_open_ = false;  ///< Callers and sizes may follow.
  DrhookTable* table_ = nullptr;
  std::int64_t table_run_ = 0;
  std::int64_t other_lines_ = 0;
};

}  // namespace

std::unique_ptr<Reader> drhook_reader() { return std::make_unique<DrhookReader>(); }

}  // namespace timing::logs
