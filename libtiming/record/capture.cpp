#include "libtiming/record/capture.hpp"

#include <algorithm>
#include <numeric>

#include "libtiming/profile/combine_threads.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"

namespace timing::record {
namespace {

std::int64_t overhead_ns(const Tree& tree, const RankProfile& thread, double read_cost_ns) {
  const auto calls = thread.timer_values.column(Metric::calls);
  const double pairs = std::accumulate(calls.begin(), calls.end(), 0.0);
  return static_cast<std::int64_t>(2 * pairs * read_cost_ns) +
         clock::scale().ns(tree.cpu().spent());
}

}  // namespace

RankProfile capture(Purpose purpose) {
  ensure_sources();
  if (purpose == Purpose::result) {
    for (Source* source : sources()) source->flush();
  }
  const double read_cost_ns = clock::read_cost_ns();
  std::int64_t overhead = 0;
  ThreadCombiner threads;
  for (const Tree* tree : all_trees()) {
    RankProfile thread = read_tree(*tree);
    overhead = std::max(overhead, overhead_ns(*tree, thread, read_cost_ns));
    threads.add(tree->thread(), std::move(thread));
  }

  RankProfile profile = std::move(threads).finish();
  profile.info()[Fact::overhead] = overhead;
  if (purpose == Purpose::snapshot) {
    profile.info().finished = false;
    profile.info()[Fact::saved_at] = clock::calendar_ns();
  }
  describe_run(profile);
  for (Source* source : sources()) source->annotate(profile);
  profile.place(place().rank, place().ranks);
  return profile;
}

}  // namespace timing::record
