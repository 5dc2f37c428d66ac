#include "writers/analysis/distortion.hpp"

#include "writers/analysis/run.hpp"

namespace timing::analysis {

double pair_cost_ns(const Profile& profile) {
  double calls = 0;
  for (const Summary& timer : profile.timer_values.column(Metric::calls)) calls += timer.sum;
  const double estimated = ratio(profile.summarize(Fact::overhead).sum, calls);
  // The overhead is one thread's, and the calls are those of all threads.
  const bool threaded = profile.summarize(Fact::threads).max > 1;
  return estimated > 0 && !threaded ? estimated : 20;
}

std::vector<ShortTimer> distorted_timers(const Profile& profile) {
  if (!log_kind(profile).empty()) return {};
  const auto& values = profile.timer_values;
  const double shortest_fair_ns = 10 * pair_cost_ns(profile);
  std::vector<ShortTimer> found;
  for (Index timer = 0; timer < profile.timers.size(); ++timer) {
    const Summary& calls = values.at(timer, Metric::calls);
    if (!(calls.max >= 1000) || profile.timers[timer].mpi_call) continue;
    const double time =
        std::fmax(values.at(timer, Metric::thread_sum).sum, values.at(timer, Metric::total).sum);
    if (time / calls.sum < shortest_fair_ns) found.push_back({timer, time / calls.sum});
  }
  sort_largest_first(
      found, [&](const ShortTimer& timer) { return values.at(timer.timer, Metric::calls).sum; });
  return found;
}

}  // namespace timing::analysis
