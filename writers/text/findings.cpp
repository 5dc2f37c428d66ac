#include "writers/text/findings.hpp"

#include <fmt/format.h>

#include "writers/analysis/distortion.hpp"
#include "writers/analysis/efficiency.hpp"
#include "writers/analysis/run.hpp"
#include "writers/analysis/steps.hpp"
#include "writers/text/names.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"

namespace timing::text {
namespace {

using analysis::Imbalance;
using analysis::Role;
using Sentence = std::optional<std::string>;

constexpr std::size_t most_named = 3;

std::string name_of(const Profile& profile, Index timer) {
  return in_quotes(profile.timers[timer].name);
}

/// ", 12% of the run", if the run's time is known.
std::string share_of_run(const Profile& profile, double ns) {
  const double share = analysis::ratio(ns, analysis::run_ns(profile));
  return std::isnan(share) ? "" : fmt::format(", {} of the run", percent(share, 0));
}

std::string on_rank(const Profile& profile, std::int32_t rank) {
  if (rank == no_rank) return " on the slowest rank";
  return profile.ranks > 1 ? " on rank " + rank_and_host(profile, rank) : "";
}

/// The first few, and how many more there are.
template <class Item, class Describe>
std::string first_few(const std::vector<Item>& items, Describe describe) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < std::min(items.size(), most_named); ++at) {
    parts.push_back(describe(items[at]));
  }
  if (items.size() > most_named)
    parts.push_back(fmt::format("and {} more", items.size() - most_named));
  return join(parts, ", ");
}

Sentence largest_self_time(const Profile& profile, const std::vector<Imbalance>& timers) {
  if (analysis::finest_time(profile) != Metric::self) return std::nullopt;
  const Imbalance* largest = nullptr;
  double longest_wait = 0;
  for (const Imbalance& timer : timers) {
    if (timer.role != Role::work) {
      longest_wait = std::fmax(longest_wait, timer.time.max);
    } else if (timer.time.max > (largest == nullptr ? 0 : largest->time.max)) {
      largest = &timer;
    }
  }
  if (largest == nullptr) return std::nullopt;
  return fmt::format("{} has the largest self time{}: {}{}{}.", name_of(profile, largest->timer),
                     longest_wait > largest->time.max ? " apart from waiting" : "",
                     duration(largest->time.max), on_rank(profile, largest->time.max_rank),
                     share_of_run(profile, largest->time.max));
}

std::string describe_awaited(const Profile& profile, const analysis::AwaitedRank& awaited) {
  std::string text =
      fmt::format("The other ranks wait for rank {}, which works {} longer than the mean{}.",
                  rank_and_host(profile, awaited.rank), duration(awaited.excess_ns),
                  share_of_run(profile, awaited.excess_ns));
  if (const auto& region = awaited.region) {
    text +=
        fmt::format(" It is slow in {}: {} against a mean of {}.", name_of(profile, region->timer),
                    duration(region->time.max), duration(region->mean_ns));
  }
  return text;
}

bool is_costly(const Profile& profile, const Imbalance& timer) {
  return timer.role == Role::work &&
         analysis::ratio(timer.cost_ns(), analysis::run_ns(profile)) >= 0.02;
}

std::string describe_costliest(const Profile& profile, const Imbalance& timer) {
  std::string text = fmt::format(
      "The costliest imbalance is in {}: {}{} against a mean of {}. Even shares would save up to "
      "{}{}.",
      name_of(profile, timer.timer), duration(timer.time.max),
      on_rank(profile, timer.time.max_rank), duration(timer.mean_ns), duration(timer.cost_ns()),
      share_of_run(profile, timer.cost_ns()));
  const std::int32_t all = analysis::ranks_covered(profile);
  if (timer.time.ranks > 0 && timer.time.ranks < all) {
    text +=
        fmt::format(" It runs on only {} of {}.", count(timer.time.ranks), counted(all, "rank"));
  }
  return text;
}

Sentence communication(const Profile& profile) {
  const auto run = analysis::run_efficiency(profile);
  if (!run || !(run->communication() < 0.8)) return std::nullopt;
  std::string text = fmt::format("Even the busiest rank spends {} of its time in MPI calls.",
                                 percent(1 - run->communication(), 0));
  std::optional<Index> largest;
  const auto sum = [&](Index timer) { return profile.timer_values.at(timer, Metric::total).sum; };
  for (Index timer = 0; timer < profile.timers.size(); ++timer) {
    if (profile.timers[timer].mpi_call && (!largest || sum(timer) > sum(*largest))) largest = timer;
  }
  if (!largest) return text;
  return text + fmt::format(" Over all ranks, {} has {} of the MPI time.",
                            name_of(profile, *largest),
                            percent(analysis::ratio(sum(*largest), run->mpi.sum), 0));
}

Sentence drift(const Profile& profile) {
  const auto all = analysis::step_series(profile);
  if (all.empty() || !all.front().drifts) return std::nullopt;
  const analysis::StepSeries& run = all.front();
  std::string text = fmt::format(
      "Steps get {}: {} in the first quarter of the steady state, and {} in the last.",
      run.drift() > 0 ? "slower" : "faster", duration(run.early_ns), duration(run.late_ns));
  // Of the regions that hold most of the change, the smallest is the innermost.
  for (auto region = all.rbegin(); region->timer != no_index; ++region) {
    const double share = (region->late_ns - region->early_ns) / (run.late_ns - run.early_ns);
    const auto sum_of = [&](Metric metric) {
      return profile.timer_values.at(region->timer, metric).sum;
    };
    const bool waits = analysis::is_waiting(profile.timers[region->timer]) ||
                       sum_of(Metric::mpi) > sum_of(Metric::total) / 2;
    if (share > 0.5 && !waits) {
      return text + fmt::format(" Most of the change is in {}.", name_of(profile, region->timer));
    }
  }
  return text;
}

Sentence short_timers(const Profile& profile) {
  const auto timers = analysis::distorted_timers(profile);
  if (timers.empty()) return std::nullopt;
  return fmt::format("Timing costs about {} a call, which distorts {}. Time the loop around {}.",
                     duration(analysis::pair_cost_ns(profile)),
                     first_few(timers,
                               [&](const analysis::ShortTimer& timer) {
                                 return fmt::format("{} ({} a call)", name_of(profile, timer.timer),
                                                    duration(timer.call_ns));
                               }),
                     timers.size() == 1 ? "it" : "each");
}

Sentence overhead(const Profile& profile) {
  const double cost = profile.summarize(Fact::overhead).max;
  if (!(analysis::ratio(cost, analysis::run_ns(profile)) >= 0.01)) return std::nullopt;
  return fmt::format("Timing itself took about {}{}.", duration(cost), share_of_run(profile, cost));
}

std::vector<std::string> all_findings(const Profile& profile,
                                      const std::vector<Imbalance>& imbalances,
                                      const Sentence& slow_host) {
  std::vector<std::string> out;
  const auto add = [&](const Sentence& sentence) {
    if (sentence) out.push_back(*sentence);
  };
  add(largest_self_time(profile, imbalances));
  for (const std::string& sentence : imbalance_findings(profile, imbalances)) add(sentence);
  add(slow_host);
  for (const auto find : {communication, drift, short_timers, overhead}) add(find(profile));
  for (const std::string& sentence : problem_findings(profile)) add(sentence);
  return out;
}

}  // namespace

std::vector<std::string> imbalance_findings(const Profile& profile,
                                            const std::vector<Imbalance>& imbalances) {
  std::vector<std::string> out;
  const auto awaited = analysis::awaited_rank(profile, imbalances);
  if (awaited) out.push_back(describe_awaited(profile, *awaited));
  if (imbalances.empty()) return out;
  const Imbalance& costliest = imbalances.front();
  const bool said = awaited && awaited->region && awaited->region->timer == costliest.timer;
  if (!said && is_costly(profile, costliest)) out.push_back(describe_costliest(profile, costliest));
  return out;
}

Sentence slow_host_finding(const Profile& profile, std::span<const analysis::RankValue> times,
                           std::string_view what) {
  const auto hosts = analysis::slow_hosts(profile, times);
  if (hosts.empty()) return std::nullopt;
  const auto describe = [](const analysis::SlowHost& host) {
    return fmt::format("{} ({} on its {})", printable(host.host), duration(host.median),
                       counted(host.ranks, "rank"));
  };
  return fmt::format("Slow {}: {}. Over all ranks, the median {} is {}.",
                     hosts.size() == 1 ? "host" : "hosts", first_few(hosts, describe), what,
                     duration(analysis::median(times)));
}

Sentence slow_host_finding(const Result& result, const std::vector<Imbalance>& imbalances) {
  const Profile& profile = result.profile();
  Sentence found =
      slow_host_finding(profile, analysis::work_by_rank(result, imbalances),
                        analysis::run_efficiency(profile) ? "useful time" : "working time");
  for (const Imbalance& timer :
       std::span(imbalances).first(std::min(imbalances.size(), most_named))) {
    if (found || !is_costly(profile, timer)) break;
    found = slow_host_finding(profile, analysis::timer_by_rank(result, timer.timer, Metric::self),
                              "self time of " + name_of(profile, timer.timer));
  }
  return found;
}

std::vector<std::string> findings(const Profile& profile) {
  return all_findings(profile, analysis::imbalances(profile),
                      slow_host_finding(profile, analysis::useful_by_rank(profile), "useful time"));
}

std::vector<std::string> findings(const Result& result) {
  const auto imbalances = analysis::imbalances(result.profile());
  return all_findings(result.profile(), imbalances, slow_host_finding(result, imbalances));
}

}  // namespace timing::text
