#include "libtiming/record/steps.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "libtiming/profile/step_bins.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"

namespace timing::record {
namespace {

struct TimerTime {
  timing_id id = 0;
  Ticks time = 0;
};

struct Bin {
  Ticks length = 0;
  std::vector<TimerTime> timers;
  bool lists_all = true;  ///< So a timer that is not listed took no time.

  Ticks time_of(timing_id id) const {
    const auto found = std::find_if(timers.begin(), timers.end(),
                                    [id](const TimerTime& timer) { return timer.id == id; });
    if (found != timers.end()) return found->time;
    return lists_all ? 0 : unknown;
  }
};

/// Returns whether all were kept.
bool keep_longest(std::vector<TimerTime>& timers, std::size_t most) {
  if (timers.size() <= most) return true;
  std::nth_element(timers.begin(), timers.begin() + static_cast<std::ptrdiff_t>(most), timers.end(),
                   [](const TimerTime& left, const TimerTime& right) {
                     return left.time != right.time ? left.time > right.time : left.id < right.id;
                   });
  timers.resize(most);
  timers.shrink_to_fit();
  return false;
}

/// Each timer's time so far on its slowest thread, by id.
std::vector<Ticks> read_totals(const std::vector<const Tree*>& trees) {
  std::vector<Ticks> slowest;
  std::vector<Ticks> own;
  for (const Tree* tree : trees) {
    if (tree->discarded()) continue;
    const std::size_t count = tree->nodes().size();
    for (std::size_t index = 1; index < count; ++index) {
      const Node& node = tree->nodes()[index];
      const auto id = static_cast<std::size_t>(node.id);
      if (id >= own.size()) own.resize(id + 1);
      if (!node.recursive()) own[id] += read_time(node).total;
    }
    slowest.resize(own.size());
    for (std::size_t index = 1; index < count; ++index) {
      const timing_id id = tree->nodes()[index].id;
      slowest[id] = std::max(slowest[id], own[id]);
      own[id] = 0;
    }
  }
  return slowest;
}

struct Series {
  std::uint64_t steps = 0;
  Ticks unbinned = 0;  ///< The time in the steps after the last full bin.
  std::vector<Bin> bins;

  bool next_step_fills_bin() const { return bin_of_step(steps + 1) > bins.size(); }
};

/// The profile's rows for the timers that took longest.
std::map<Index, timing_id> top_timers(const Series& series, const Shape& shape) {
  std::unordered_map<timing_id, Ticks> sums;
  for (const Bin& bin : series.bins) {
    for (const TimerTime& timer : bin.timers) sums[timer.id] += timer.time;
  }
  std::vector<TimerTime> top;
  top.reserve(sums.size());
  for (const auto& [id, time] : sums) top.push_back({id, time});
  keep_longest(top, step_series_per_rank);
  std::map<Index, timing_id> rows;
  for (const TimerTime& timer : top) {
    if (const auto row = shape.find_timer(find_name(timer.id)->text)) rows[*row] = timer.id;
  }
  return rows;
}

class Steps final : public Source {
 public:
  Steps() { add_source(*this); }

  void mark() {
    auto lock = lock_run();
    std::vector<const Tree*> trees;
    if (series_.next_step_fills_bin()) {
      lock.unlock();
      trees = all_trees();
      lock.lock();
    }
    const Ticks now = clock::now();
    const Ticks length =
        series_.unbinned + std::max<Ticks>(0, now - (series_.steps > 0 ? last_ : clock::origin()));
    const bool fills_bin = series_.next_step_fills_bin();
    if (fills_bin) close_bin(length, read_totals(trees));
    series_.unbinned = fills_bin ? 0 : length;
    last_ = now;
    ++series_.steps;
  }

  /// The open bin keeps the time that the trees forget.
  void starting_over() override {
    const std::vector<const Tree*> trees = all_trees();
    const auto lock = lock_run();
    const std::vector<Ticks> forgotten = read_totals(trees);
    totals_.resize(std::max(totals_.size(), forgotten.size()));
    for (std::size_t id = 0; id < forgotten.size(); ++id) totals_[id] -= forgotten[id];
  }

  using Source::annotate;
  void annotate(RankProfile& profile) override {
    auto lock = lock_run();
    const Series series = series_;
    lock.unlock();

    const clock::Scale scale = clock::scale();
    const auto add = [&](Index timer, Index bin, Ticks time) {
      if (time == unknown) return;
      const std::size_t row = profile.steps.size();
      const std::uint64_t end = std::min(first_step_of_bin(bin + 1), series.steps);
      profile.steps.push_back({timer, bin});
      profile.step_values.resize(row + 1);
      profile.step_values.edit(row, Metric::calls) =
          static_cast<std::int64_t>(end - first_step_of_bin(bin));
      profile.step_values.edit(row, Metric::total) = scale.ns(time);
    };
    const auto full = static_cast<Index>(series.bins.size());
    for (const auto& [timer, id] : top_timers(series, profile)) {
      for (Index bin = 0; bin < full; ++bin) add(timer, bin, series.bins[bin].time_of(id));
    }
    for (Index bin = 0; bin < full; ++bin) add(no_index, bin, series.bins[bin].length);
    if (series.steps > first_step_of_bin(full)) add(no_index, full, series.unbinned);
    profile.info()[Fact::steps] = static_cast<std::int64_t>(series.steps);
  }

 private:
  void close_bin(Ticks length, std::vector<Ticks> totals) {
    Bin bin{length, {}};
    totals.resize(std::max(totals.size(), totals_.size()));
    totals_.resize(totals.size());
    for (std::size_t id = 0; id < totals.size(); ++id) {
      const Ticks time = totals[id] - totals_[id];
      if (time > 0) bin.timers.push_back({static_cast<timing_id>(id), time});
    }
    bin.lists_all = keep_longest(bin.timers, timers_per_step_bin);
    series_.bins.push_back(std::move(bin));
    totals_ = std::move(totals);
  }

  Series series_;
  Ticks last_ = 0;
  std::vector<Ticks> totals_;  ///< At the end of the last full bin, less what was forgotten since.
};

}  // namespace

void mark_step() {
  // A program may mark steps and time nothing else: its tree is what makes it leave a result.
  if (this_tree() == nullptr) return;
  static Steps& steps = *new Steps;
  steps.mark();
}

}  // namespace timing::record

void timing_step() noexcept { timing::record::guarded(timing::record::mark_step); }
