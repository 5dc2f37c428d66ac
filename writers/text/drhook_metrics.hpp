// A Dr.Hook profile has wall times, or with its option CPUPROF only CPU times.
#pragma once

#include "writers/text/selection.hpp"
#include "writers/text/view.hpp"

namespace timing::text {

inline Metric drhook_self_time(const View& view) {
  return measured(view.profile().timer_values, Metric::cpu_self) ? Metric::cpu_self : Metric::self;
}

inline Metric drhook_ranking(const View& view, Sort sort) {
  const bool by_cpu = sort == Sort::self && drhook_self_time(view) == Metric::cpu_self;
  return by_cpu ? Metric::cpu_self : ranking_metric(view.profile().timer_values, sort);
}

}  // namespace timing::text
