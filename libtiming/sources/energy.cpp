// Energy of regions. A thread of its own reads the counters, and divides each rise among the nodes
// by the self time that they gained meanwhile, so a start and a stop do nothing for it.
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "libtiming/record/background.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"
#include "libtiming/sources/energy_share.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/sources.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

/// A package's counter can wrap twice in a few minutes.
constexpr double longest_period_seconds = 60;

struct TreeEnergy {
  std::vector<Ticks> self;    ///< By node, as of the latest sample.
  std::vector<Ticks> gained;  ///< Since the sample before.
  NodeSums self_uj;

  /// Returns the time that all nodes gained.
  Ticks read_times(const Tree& tree) {
    const std::size_t count = tree.nodes().size();
    self.resize(count);
    gained.assign(count, 0);
    if (tree.discarded()) return 0;
    Ticks all = 0;
    for (std::size_t index = count - 1; index > 0; --index) {
      // Until a node's turn, `gained` is its children's total.
      const Node& node = tree.nodes()[index];
      const Ticks total = std::max(read_time(node).total, gained[index]);
      gained[node.parent->index] += total;
      gained[index] = std::max<Ticks>(0, total - gained[index] - self[index]);
      self[index] += gained[index];
      all += gained[index];
    }
    return all;
  }
};

class Energy final : public Source {
 public:
  explicit Energy(std::vector<EnergyShare> shares) : shares_(std::move(shares)) {}

  void keep_sampling(double period_seconds) {
    using Seconds = std::chrono::duration<double>;
    for (double left = period_seconds; !finished_ && host_is_running();) {
      std::this_thread::sleep_for(Seconds(std::min(left, 1.0)));
      left -= 1;
      if (left > 0) continue;
      // With very many paths, the reading of the trees is kept to a small part of the time.
      const auto fresh_ns = static_cast<std::int64_t>(std::min(period_seconds, 1.0) * 0.5e9);
      left = std::clamp(200 * sample(fresh_ns), period_seconds, longest_period_seconds);
    }
  }

  void clearing(const Tree& tree) override {
    if (in_forked_child()) return;
    const std::lock_guard lock(mutex_);
    TreeEnergy& energy = trees_.of(tree);
    energy.self.clear();
    energy.self_uj.clear();
  }

  void flush() override { sample(0); }

  void finish() {
    if (in_forked_child()) return;
    const std::lock_guard lock(mutex_);
    if (finished_.exchange(true)) return;
    std::int64_t last_uj = 0;
    for (EnergyShare& share : shares_) last_uj += share.leave();
    divide(last_uj);
  }

  void annotate(const Tree& tree, Table<std::int64_t>& by_node) override {
    const TreeEnergy* energy = trees_.find(tree);
    if (energy == nullptr) return;
    const auto self = by_node.edit(Metric::energy_self);
    const auto total = by_node.edit(Metric::energy);
    std::fill(total.begin(), total.end(), 0);
    for (std::size_t index = by_node.rows() - 1; index > 0; --index) {
      self[index] = std::max<std::int64_t>(0, energy->self_uj.at(index));
      total[index] += self[index];
      total[tree.nodes()[index].parent->index] += total[index];
    }
  }

  void annotate(RankProfile& profile) override { profile.info()[Fact::energy] = rank_uj_.get(); }

 private:
  /// Returns the seconds that the trees took.
  double sample(std::int64_t fresh_ns) {
    if (in_forked_child()) return 0;
    const std::lock_guard lock(mutex_);
    if (finished_) return 0;
    std::int64_t rise_uj = 0;
    for (EnergyShare& share : shares_) rise_uj += share.take_uj(fresh_ns);
    // A counter moves in steps, each of which pays for all the time since the one before.
    if (rise_uj == 0 && fresh_ns > 0) return 0;
    const std::int64_t before_ns = clock::monotonic_ns();
    divide(rise_uj);
    return static_cast<double>(clock::monotonic_ns() - before_ns) / 1e9;
  }

  /// Threads that run side by side split the energy. Time outside all regions takes its part too.
  void divide(std::int64_t rise_uj) {
    const std::vector<const Tree*> trees = all_trees();
    Ticks in_regions = 0;
    for (const Tree* tree : trees) in_regions += trees_.of(*tree).read_times(*tree);
    const Ticks now = clock::now();
    const Ticks whole = std::max({Ticks{1}, in_regions, now - divided_at_});
    divided_at_ = now;
    rank_uj_.add(rise_uj);

    // Rounding the running sum loses nothing.
    Ticks time_so_far = 0;
    std::int64_t given_uj = 0;
    for (const Tree* tree : trees) {
      TreeEnergy& energy = trees_.of(*tree);
      for (Index node = 1; node < energy.gained.size(); ++node) {
        if (energy.gained[node] == 0) continue;
        time_so_far += energy.gained[node];
        const std::int64_t due_uj =
            std::llround(static_cast<long double>(rise_uj) * time_so_far / whole);
        energy.self_uj.add(node, due_uj - given_uj);
        given_uj = due_uj;
      }
    }
  }

  std::mutex mutex_;  ///< For taking a sample. Readings need no lock.
  std::vector<EnergyShare> shares_;
  Ticks divided_at_ = clock::now();
  std::atomic<bool> finished_ = false;
  Shared<std::int64_t> rank_uj_;
  PerTree<TreeEnergy> trees_;
};

constinit std::atomic<Energy*> running = nullptr;

double period_seconds() {
  constexpr const char* variable = "TIMING_ENERGY_SECONDS";
  const double seconds = number_setting(variable).value_or(0.1);
  if (seconds >= 0.001 && seconds <= longest_period_seconds) return seconds;
  note_problem(problem::bad_setting, variable, text_setting(variable));
  return 0.1;
}

}  // namespace

void start_energy() {
  if (!flag_setting("TIMING_ENERGY") || in_forked_child()) return;
  std::vector<EnergyShare> shares;
  for (EnergyCounter& counter : find_energy_counters()) {
    if (!shares.emplace_back(std::move(counter)).join()) shares.pop_back();
  }
  if (shares.empty()) return;
  running = new Energy(std::move(shares));
  add_source(*running);
  // Registered after NVML was loaded, this runs before that is shut down.
  std::atexit(finish_energy);
  run_in_background("timing-energy",
                    [period = period_seconds()] { running.load()->keep_sampling(period); });
}

void finish_energy() {
  guarded([] {
    if (Energy* energy = running) energy->finish();
  });
}

}  // namespace timing::record
