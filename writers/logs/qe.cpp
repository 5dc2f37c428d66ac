// The lines of a Quantum ESPRESSO output, from version 4 on.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "writers/logs/fields.hpp"
#include "writers/logs/qe_run.hpp"
#include "writers/logs/readers.hpp"

namespace timing::logs {
namespace {

/// Such as "9.50s", "1m 1.50s", "3h24m" or "1d 1h 1m".
std::optional<std::int64_t> take_time(std::string_view& text) {
  struct Unit {
    char letter;
    std::int64_t seconds;
  };
  constexpr std::array<Unit, 4> units{{{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}}};
  std::optional<std::int64_t> total;
  for (auto unit = units.begin(); unit != units.end(); ++unit) {
    std::string_view rest = text;
    const auto part = take_billionths(rest);
    if (!part) break;
    unit =
        std::find_if(unit, units.end(), [&](Unit next) { return rest.starts_with(next.letter); });
    if (unit == units.end() || *part > number_limit / unit->seconds) return std::nullopt;
    text = rest.substr(1);
    total =
        *part == unknown || total == unknown ? unknown : total.value_or(0) + *part * unit->seconds;
  }
  return total;
}

/// The program's clock shows "60.00s" for a time just under the minute, and 1m from there on.
std::int64_t under_the_minute(std::int64_t time_ns, std::string_view printed) {
  const bool is_rounded_up = printed.ends_with("60.00s") && time_ns > 0 &&
                             (printed.size() == 6 || printed[printed.size() - 7] == 'm');
  return is_rounded_up ? time_ns - 1 : time_ns;
}

struct Labelled {
  std::string_view label;
  std::string_view rest;
};

/// Splits at the last colon before `keyword`: labels may hold colons, and times do not.
std::optional<Labelled> split_label(std::string_view line, std::size_t keyword) {
  const std::size_t colon = line.rfind(':', keyword);
  if (colon == npos) return std::nullopt;
  std::string_view label = trim(line.substr(0, colon));
  // Whatever stands before the indent, such as a time stamp, is not QE's.
  constexpr std::string_view indent = "     ";
  if (const std::size_t at = label.rfind(indent); at != npos)
    label.remove_prefix(at + indent.size());
  if (label.empty()) return std::nullopt;
  return Labelled{label, line.substr(colon + 1)};
}

/// "( 12 calls"
std::optional<std::int64_t> take_calls(std::string_view& text) {
  if (!take(text, "(")) return std::nullopt;
  const auto calls = take_count(text);
  return take(text, "calls") ? calls : std::nullopt;
}

std::optional<QeClock> parse_clock(const Line& line, std::size_t keyword) {
  const auto parts = split_label(line.text, keyword);
  if (!parts) return std::nullopt;
  std::string_view rest = parts->rest;
  std::string_view printed;
  const auto next_time = [&] {
    const std::string_view start = trim_start(rest);
    const auto time = take_time(rest);
    printed = start.substr(0, start.size() - std::min(rest.size(), start.size()));
    return time;
  };

  const auto cpu = next_time();
  const std::string_view printed_cpu = printed;
  if (!cpu || !take(rest, "CPU")) return std::nullopt;
  QeClock clock{.label = std::string(parts->label), .cpu_ns = *cpu, .offset = line.offset};
  // Version 4 says "CPU time," and "wall time" of the program, and has no wall time for the rest.
  clock.is_program = take(rest, "time");
  if (clock.is_program) take(rest, ",");
  if (const auto wall = next_time()) {
    if (!take(rest, "WALL") && !take(rest, "wall time")) return std::nullopt;
    clock.wall_ns = *wall;
    clock.is_program = !contains(rest, "(");
  } else if (rest.empty() && line.terminated) {
    if (!clock.is_program) clock.calls = 1;
    return clock;
  } else if (clock.is_program) {
    return std::nullopt;
  }
  if (clock.is_program) {
    clock.cpu_ns = under_the_minute(clock.cpu_ns, printed_cpu);
    clock.wall_ns = under_the_minute(clock.wall_ns, printed);
    return clock;
  }
  const auto calls = take_calls(rest);
  if (!calls) return std::nullopt;
  clock.calls = *calls;
  return clock;
}

/// " 2Jan2027 at  7:14: 8"
std::string parse_date(std::string_view text) {
  constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
  const auto number = [&](std::string_view before) {
    return take(text, before) ? take_count(text).value_or(unknown) : unknown;
  };
  const std::int64_t day = number("");
  const std::size_t month = text.size() < 3 ? npos : months.find(text.substr(0, 3));
  if (month == npos) return {};
  const std::int64_t year = number(text.substr(0, 3));
  const std::int64_t hour = number("at");
  const std::int64_t minute = number(":");
  const std::int64_t second = number(":");
  if (std::min({day, year, hour, minute, second}) == unknown) return {};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", year, month / 3 + 1, day, hour, minute,
                     second);
}

class QeReader final : public Reader {
 public:
  std::span<const Marker> markers() const override {
    // A launcher's label can fall inside "CPU" or "WALL", but hardly inside both.
    static constexpr std::array<Marker, 6> all{{{"CPU", 'U'},
                                                {"s GPU", 'U'},
                                                {"WALL", 'W'},
                                                {"Program ", 'P'},
                                                {"CP: variable-cell", 'P'},
                                                {"JOB DONE", 'J'}}};
    return all;
  }

  bool read(const Line& line, Runs& runs) override {
    // Another reader may have started a run, and so ended the one that holds that clock.
    if (runs.count() != last_clock_run_) last_clock_ = nullptr;
    if (line.text.ends_with("calls)") && runs.can_skip_rows()) {
      const QeRun* run = runs.current<QeRun>();
      if (run != nullptr && !run->may_have_ended()) return false;
    }
    if (read_clock(line, runs)) {
      header_lines_ = 0;
      return true;  // For its GPU line.
    }
    if (read_banner(line.text, runs)) return true;
    QeRun* run = runs.current<QeRun>();
    if (run == nullptr) return false;
    if (header_lines_ > 0) read_header(line.text, run->banner);
    if (read_gpu(line.text)) return false;
    if (contains(line.text, "JOB DONE")) run->job_done = true;
    if (contains(line.text, "WALL") &&
        (contains(line.text, "s WALL") || contains(line.text, "m WALL"))) {
      ++run->damaged_lines;
      last_clock_ = nullptr;
    }
    return header_lines_ > 0;
  }

 private:
  bool read_clock(const Line& line, Runs& runs) {
    const std::size_t keyword = line.text.find("CPU", line.text.find(':'));
    if (keyword == npos) return false;
    const auto clock = parse_clock(line, keyword);
    if (!clock) return false;
    QeRun* run = runs.current<QeRun>();
    if (clock->wall_ns == unknown && !clock->is_program && !contains(line.text, "calls") &&
        run == nullptr) {
      return false;  // "setup: 3.2s CPU" could be anyone's.
    }
    if (clock->is_program && !line.terminated && is_cut_row(*clock, run)) {
      if (run != nullptr) ++run->damaged_lines;
      return true;
    }
    if (run == nullptr || run->job_done) {
      run = &runs.start<QeRun>();
    } else if (clock->is_program && run->ends_before(*clock)) {
      const std::vector<QeClock> recent = run->take_recent();
      run = &runs.start<QeRun>();
      for (const QeClock& row : recent) run->add(row);
    }
    last_clock_ = &run->add(*clock);
    last_clock_run_ = runs.count();
    runs.check_rows(run->rows());
    return true;
  }

  /// A row that ends after "WALL" looks like the program's, but programs have capitals in their
  /// names.
  static bool is_cut_row(const QeClock& clock, const QeRun* run) {
    if (run != nullptr && run->announced) return !run->banner.program.starts_with(clock.label);
    return std::none_of(clock.label.begin(), clock.label.end(),
                        [](char letter) { return letter >= 'A' && letter <= 'Z'; });
  }

  bool read_gpu(std::string_view text) {
    const std::size_t keyword = last_clock_ == nullptr ? npos : text.find("GPU");
    if (keyword == npos) return false;
    std::string_view before = text.substr(0, keyword);
    std::string_view number = take_last_word(before);
    std::string_view rest = text.substr(keyword + 3);
    const auto time = take_billionths(number);
    const auto calls = take_calls(rest);
    if (!time || number != "s" || last_clock_->is_program == calls.has_value()) return false;
    last_clock_->gpu_ns = *time;
    last_clock_->gpu_calls = calls.value_or(unknown);
    last_clock_ = nullptr;
    return true;
  }

  bool read_banner(std::string_view text, Runs& runs) {
    Banner banner;
    if (const auto rest = after(text, "Program ")) {
      const std::size_t name_end = rest->find(" v.");
      const auto date = after(*rest, " starts ");
      if (name_end == npos || !date) return false;
      std::string_view version = rest->substr(name_end + 3);
      banner.program = trim(rest->substr(0, name_end));
      banner.version = take_word(version);
      banner.start_time = parse_date(after(*date, "on").value_or(""));
    } else if (contains(text, "CP: variable-cell Car-Parrinello")) {
      // The only banner of version 4; later ones follow "Program CP" with it.
      const QeRun* run = runs.current<QeRun>();
      if (run != nullptr && run->banner.program == "CP" && !run->has_table()) return false;
      banner.program = "CP";
    } else {
      return false;
    }
    auto& run = runs.start<QeRun>();
    run.banner = std::move(banner);
    run.announced = true;
    header_lines_ = 60;
    return true;
  }

  void read_header(std::string_view text, Banner& banner) {
    --header_lines_;
    if (const auto date = after(text, "Today is")) banner.start_time = parse_date(*date);
    const auto settle = [&](std::int64_t ranks, std::int64_t threads) {
      banner.ranks = ranks;
      banner.threads = threads;
      header_lines_ = 0;
    };
    if (!contains(text, "version") && !contains(text, "process")) return;
    if (contains(text, "Serial version")) {
      settle(1, 1);
    } else if (contains(text, "Serial multi-threaded")) {
      settle(1, count_after(text, "running on"));
    } else if (contains(text, "Parallel version (MPI), running on")) {
      settle(count_after(text, "running on"), 1);
    } else if (contains(text, "Number of processors in use")) {
      settle(count_after(text, "in use"), unknown);
    } else if (contains(text, "Number of MPI processes")) {
      banner.ranks = count_after(text, "processes");
    } else if (contains(text, "Threads/MPI process")) {
      settle(banner.ranks, count_after(text, "process"));
    }
  }

  int header_lines_ = 0;  ///< How much further to look for the counts of ranks and threads.
  QeClock* last_clock_ = nullptr;
  std::int64_t last_clock_run_ = 0;
};

}  // namespace

std::unique_ptr<Reader> qe_reader() { return std::make_unique<QeReader>(); }

}  // namespace timing::logs
