#include "libtiming/sources/cpu_time.hpp"

#include <unistd.h>

#include <algorithm>
#include <thread>

namespace timing::record {

CpuSampler::CpuSampler() : scale_(clock::scale()) { set_lengths(0); }

void CpuSampler::set_lengths(Ticks read_cost) {
  const std::int64_t cost_ns = std::clamp<std::int64_t>(scale_.ns(read_cost), 1000, 100'000);
  period_ = scale_.ticks(1000 * cost_ns);
  long_call_.poke(scale_.ticks(50 * cost_ns));
  affordable_ = scale_.ticks(80 * cost_ns);
}

void CpuSampler::read(Ticks now) {
  cpu_ns_.set(clock::cpu_ns());
  at_.set(clock::now());
  read_cost_ = at_.get() - now;
  spent_.add(std::min(read_cost_, long_call()));  // Anything longer was an interruption.
  constexpr unsigned few = 32;
  cheapest_ = readings_ % few == 0 ? read_cost_ : std::min(cheapest_, read_cost_);
  if (++readings_ % few == 0) set_lengths(cheapest_);
  deadline_.set(at_.get() + period_);
}

std::int64_t CpuSampler::between(Reading before, Ticks moment, std::int64_t after_ns) const {
  return std::min(after_ns, before.cpu_ns + scale_.ns(moment - before.at));
}

void CpuAccount::stamp(std::int64_t cpu_ns, Ticks slack) {
  start_ns_.set(cpu_ns);
  slack_.set(std::max<Ticks>(slack, 0));
}

bool CpuAccount::worth_reading(Ticks length, Ticks slack, const CpuSampler& sampler) {
  return slack <= 0 || (length >= sampler.long_call() && length >= 8 * slack);
}

void CpuAccount::measure(Ticks length, const CpuSampler& sampler) {
  const std::int64_t used = std::max<std::int64_t>(0, sampler.latest().cpu_ns - start_ns_.get());
  version_.add(1);
  if (length >= sampler.long_call()) {
    measured_ns_.add(used);
    measured_.add(length);
  } else {
    // The two readings enclose the cost of one, which matters to a short call.
    sampled_ns_.add(used);
    sampled_.add(length + sampler.read_cost());
  }
  version_.add(1);
}

void CpuAccount::finish(Ticks length, Ticks total, std::int64_t calls, const CpuSampler& sampler) {
  constexpr Ticks most_credit = 4096;
  slack_.set(-1);
  if (credit_ > 0) --credit_;
  if (length >= sampler.affordable()) {
    const auto earned = std::min(length / sampler.affordable(), most_credit);
    credit_ = std::max(credit_, static_cast<std::uint32_t>(earned));
  }
  if (credit_ == 0 && calls > 0 && total / sampler.affordable() >= calls) credit_ = 1;
}

void CpuAccount::clear() {
  version_.add(1);
  for (auto* sum : {&measured_ns_, &measured_, &sampled_ns_, &sampled_}) sum->set(0);
  version_.add(1);
  credit_ = 1;
}

CpuAccount::Totals CpuAccount::totals() const {
  // The owner may be stopped for good halfway, in a signal handler that calls exit().
  for (int attempt = 0; attempt < 1000; ++attempt) {
    const std::uint32_t version = version_.get();
    const Totals totals{measured_ns_.get(), measured_.get(), sampled_ns_.get(), sampled_.get()};
    if (version % 2 == 0 && version == version_.get()) return totals;
    std::this_thread::yield();
  }
  return {};
}

CpuAccount::Totals CpuAccount::with_open_call(Totals totals, Ticks start, Ticks length,
                                              const CpuSampler& sampler) const {
  if (length < sampler.long_call()) return totals;
  const CpuSampler::Reading latest = sampler.latest();
  const Ticks slack = stamped() ? slack_.get() : start - latest.at;
  if (slack < 0 || !worth_reading(length, slack, sampler)) return totals;
  const std::int64_t now_ns = clock::cpu_ns();
  const std::int64_t start_ns =
      stamped() ? start_ns_.get() : sampler.between(latest, start, now_ns);
  totals.measured_ns += std::max<std::int64_t>(0, now_ns - start_ns);
  totals.measured += length;
  return totals;
}

CpuTime cpu_time(const CpuAccount::Totals& totals, Ticks total, const clock::Scale& scale) {
  const std::int64_t rest_ns = scale.ns(std::max<Ticks>(0, total - totals.measured));
  const auto ratio_of = [&](std::int64_t cpu_ns, Ticks wall) {
    return static_cast<double>(cpu_ns) / std::max<std::int64_t>(1, scale.ns(wall));
  };
  double ratio = 1;
  if (totals.sampled > 0) {
    // The kernel books other threads' time in lumps, and one can fall in a short sample.
    static const long processors = std::max(1L, sysconf(_SC_NPROCESSORS_ONLN));
    ratio = std::min<double>(ratio_of(totals.sampled_ns, totals.sampled), processors);
  } else if (totals.measured > 0) {
    ratio = ratio_of(totals.measured_ns, totals.measured);
  }
  return {totals.measured_ns + static_cast<std::int64_t>(rest_ns * ratio), rest_ns};
}

}  // namespace timing::record
