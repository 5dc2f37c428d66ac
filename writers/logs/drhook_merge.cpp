// The table that Dr.Hook's merge script makes from the profiles of a run. It has self times only.
#include <array>

#include "libtiming/profile/shape_builder.hpp"
#include "writers/logs/fields.hpp"
#include "writers/logs/readers.hpp"

namespace timing::logs {
namespace {

struct MergedRow {
  std::string name{};
  std::int64_t average_ns = 0;  ///< Over all ranks, with absent ones as zero.
  std::int64_t min_ns = 0;      ///< Over those that have the routine.
  std::int64_t max_ns = 0;
  std::int64_t calls = 0;  ///< The sum.
};

std::optional<MergedRow> parse_row(std::string_view text) {
  MergedRow row;
  if (!take_word(text).ends_with('%')) return std::nullopt;
  for (std::int64_t* time : {&row.average_ns, &row.min_ns, &row.max_ns}) {
    *time = take_billionths(text).value_or(unknown);
    if (*time == unknown) return std::nullopt;
  }
  take_word(text);  // A deviation that counts absent ranks as zero, which ours does not.
  take_word(text);  // The imbalance.
  row.calls = take_count(text).value_or(unknown);
  if (row.calls == unknown || !take(text, ":") || text.empty()) return std::nullopt;
  row.name = trim(text);
  return row;
}

class MergedRun final : public Run {
 public:
  bool has_table() const override { return !rows.empty(); }

  std::unique_ptr<Result> finish() override {
    Profile profile;
    if (banner.states_ranks()) profile.ranks = static_cast<std::int32_t>(banner.ranks);
    profile.metadata = banner.metadata("drhook");
    ShapeBuilder builder(profile);
    for (const MergedRow& row : rows) {
      const Index timer = builder.timer(row.name);
      profile.timers[timer].first = profile.timers[timer].last = {0, timer};
      profile.fit_tables();
      profile.timer_values.edit(timer, Metric::calls).sum = static_cast<double>(row.calls);
      profile.timer_values.edit(timer, Metric::self) = {
          .min = static_cast<double>(row.min_ns),
          .max = static_cast<double>(row.max_ns),
          .sum = static_cast<double>(row.average_ns) * profile.ranks};
    }
    if (!closed) profile.problems.push_back({cut_off});
    auto result = std::make_unique<MemoryResult>(std::move(profile));
    result->notes.emplace_back(
        "a merged Dr.Hook table has self times only; drhook.prof.* has more");
    if (!closed) result->notes.emplace_back("the table is cut off");
    return result;
  }

  std::vector<MergedRow> rows;
  bool closed = false;  ///< The line of totals is there.
};

class MergeReader final : public Reader {
 public:
  std::span<const Marker> markers() const override {
    // The program is named at the start of the file, which is always read.
    static constexpr std::array<Marker, 1> all{{{"Number of MPI-tasks", 'P'}}};
    return all;
  }

  bool read(const Line& line, Runs& runs) override {
    const std::string_view text = line.text;
    if (auto name = after(text, "Name of the executable")) {
      take(*name, ":");
      program_ = trim(*name);
    } else if (contains(text, "Number of MPI-tasks")) {
      banner_ = {.program = std::move(program_), .ranks = count_after(text, "MPI-tasks")};
      program_.clear();
      header_lines_ = 10;
    } else if (header_lines_ > 0) {
      --header_lines_;
      if (contains(text, "OpenMP-threads")) banner_.threads = count_after(text, "OpenMP-threads");
      if (contains(text, "Avg.time")) start_table(runs);
    } else if (in_table_) {
      read_in_table(line, runs);
    }
    return header_lines_ > 0 || in_table_;
  }

 private:
  void start_table(Runs& runs) {
    auto& run = runs.start<MergedRun>();
    run.banner = banner_;
    run.announced = true;
    header_lines_ = 0;
    in_table_ = true;
  }

  void read_in_table(const Line& line, Runs& runs) {
    auto* run = runs.current<MergedRun>();
    if (run == nullptr) {
      in_table_ = false;
    } else if (auto row = parse_row(line.text); row && line.terminated) {
      run->rows.push_back(std::move(*row));
      runs.check_rows(run->rows.size());
    } else if (contains(line.text, "%") && !contains(line.text, ":")) {
      run->closed = line.text.find('%') == line.text.rfind('%');
      in_table_ = false;
    } else if (!line.text.empty()) {
      in_table_ = ++run->damaged_lines < 20;
    }
  }

  std::string program_;
  Banner banner_;
  int header_lines_ = 0;
  bool in_table_ = false;
};

}  // namespace

std::unique_ptr<Reader> drhook_merge_reader() { return std::make_unique<MergeReader>(); }

}  // namespace timing::logs
