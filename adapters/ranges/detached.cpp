#include "adapters/ranges/detached.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "libtiming/profile/shape_builder.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/source.hpp"

namespace timing::ranges {
namespace {

using clock::Ticks;

struct Account {
  std::int64_t calls = 0;
  std::int64_t open = 0;
  Ticks open_since = 0;
  std::int32_t opened_by = 0;
  Ticks total = 0;
  Ticks shortest = unknown;
  Ticks longest = unknown;
};

struct OpenRange {
  Account* account;
  Ticks start;
};

/// The same name may be a region too. The two combine as threads do.
void add(Table<std::int64_t>& table, Index row, Metric metric, std::int64_t value) {
  std::int64_t& cell = table.edit(row, metric);
  cell = combine(info(metric).over_threads, cell, value);
}

class Detached final : public record::Source {
 public:
  Detached() { record::add_source(*this); }

  std::uint64_t begin(timing_id name, std::int32_t thread) {
    const auto lock = record::lock_run();
    if (open_.size() >= max_open_detached) return 0;
    Account& account = accounts_[name];
    const Ticks now = clock::now();
    open_.emplace(++last_, OpenRange{&account, now});
    ++account.calls;
    if (account.open++ == 0) {
      account.open_since = now;
      account.opened_by = thread;
    }
    return last_;
  }

  bool end(std::uint64_t number) {
    const auto lock = record::lock_run();
    const Ticks now = clock::now();
    const auto range = open_.find(number);
    if (range == open_.end()) return false;
    Account& account = *range->second.account;
    const Ticks length = std::max<Ticks>(0, now - range->second.start);
    account.shortest = combine(Combine::min, account.shortest, length);
    account.longest = std::max(account.longest, length);
    if (--account.open == 0) account.total += std::max<Ticks>(0, now - account.open_since);
    open_.erase(range);
    return true;
  }

  using Source::annotate;
  void annotate(RankProfile& profile) override {
    auto lock = record::lock_run();
    const auto accounts = accounts_;
    const Ticks now = clock::now();
    lock.unlock();

    const clock::Scale scale = clock::scale();
    ShapeBuilder builder(profile);
    for (const auto& [id, account] : accounts) {
      const Index timer = builder.timer(record::find_name(id)->text);
      const Index path = builder.path({no_index, timer});
      profile.fit_tables();
      const Ticks running = account.open > 0 ? std::max<Ticks>(0, now - account.open_since) : 0;
      const std::int64_t total_ns = scale.ns(account.total + running);
      for (const Metric metric : {Metric::calls, Metric::total, Metric::self}) {
        const std::int64_t value = metric == Metric::calls ? account.calls : total_ns;
        add(profile.timer_values, timer, metric, value);
        add(profile.path_values, path, metric, value);
      }
      add(profile.timer_values, timer, Metric::depth_sum, account.calls);
      if (account.longest != unknown) {
        add(profile.timer_values, timer, Metric::shortest, scale.ns(account.shortest));
        add(profile.timer_values, timer, Metric::longest, scale.ns(account.longest));
      }
      if (account.open > 0) profile.open.push_back({0, account.opened_by, path, scale.ns(running)});
    }
  }

 private:
  std::map<timing_id, Account> accounts_;
  std::unordered_map<std::uint64_t, OpenRange> open_;
  std::uint64_t last_ = 0;
};

Detached& detached() {
  static Detached& instance = *new Detached;
  return instance;
}

}  // namespace

std::uint64_t begin(std::string_view name) {
  const record::Tree* tree = record::this_tree();
  if (tree == nullptr) return 0;
  const timing_id id = record::intern(record::trimmed(name.data(), name.size())).id;
  if (id == record::pooled_id) record::note_problem(problem::limit, "names");
  const std::uint64_t range = detached().begin(id, tree->thread());
  if (range == 0) record::note_problem(problem::limit, "open ranges");
  return range;
}

void end(std::uint64_t range, std::string_view call) {
  if (range != 0 && !detached().end(range)) record::stop(call);
}

}  // namespace timing::ranges
