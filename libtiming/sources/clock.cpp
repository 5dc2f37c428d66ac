#include "libtiming/sources/clock.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <fstream>
#include <limits>
#include <string>

#include "libtiming/record/settings.hpp"

namespace timing::clock {
namespace {

std::int64_t read_ns(clockid_t id) {
  timespec time{};
  clock_gettime(id, &time);
  return time.tv_sec * std::int64_t{1'000'000'000} + time.tv_nsec;
}

#if defined(__x86_64__)
constexpr const char* counter_name = "tsc";
constexpr const char* kernel_name = "tsc";
#elif defined(__aarch64__)
constexpr const char* counter_name = "cntvct";
constexpr const char* kernel_name = "arch_sys_counter";
#else
constexpr const char* counter_name = "";
constexpr const char* kernel_name = "no counter";
#endif

/// The kernel keeps time by the counter only if it is steady and the same on all cores.
bool kernel_trusts_counter() {
  std::string current;
  std::ifstream("/sys/devices/system/clocksource/clocksource0/current_clocksource") >> current;
  return current == kernel_name;
}

struct Instant {
  Ticks ticks = 0;
  std::int64_t ns = 0;
};

/// Both clocks at one moment: the tightest of a few tries, since any one may be interrupted.
Instant read_both() {
  Instant best;
  Ticks tightest = std::numeric_limits<Ticks>::max();
  for (int attempt = 0; attempt < 5; ++attempt) {
    const Ticks before = Counter::now();
    const std::int64_t ns = monotonic_ns();
    const Ticks width = Counter::now() - before;
    if (width < tightest) {
      tightest = width;
      best = {before + width / 2, ns};
    }
  }
  return best;
}

struct State {
  bool counter = record::text_setting("TIMING_CLOCK") != "monotonic" && kernel_trusts_counter();
  Instant origin = counter ? read_both() : Instant{monotonic_ns(), 0};
  std::int64_t (*injected_wall)() = nullptr;
  std::int64_t (*injected_cpu)() = nullptr;
  std::atomic<double> ns_per_tick = 1;
  std::atomic<Ticks> calibrated_over = 0;
};

State& state() {
  static State instance;
  return instance;
}

[[gnu::constructor]] void mark_origin() { state(); }

}  // namespace

Ticks now() {
  const State& clock = state();
  if (clock.counter) return Counter::now();
  return clock.injected_wall != nullptr ? clock.injected_wall() + 1 : monotonic_ns();
}

bool uses_counter() { return state().counter; }

const char* name() {
  if (state().injected_wall != nullptr) return "injected";
  return uses_counter() ? counter_name : "monotonic";
}

Scale scale() {
  State& clock = state();
  if (!clock.counter) return Scale(1);
  // Measuring again only when the run has doubled keeps repeated readings of a timer equal.
  if (Counter::now() - clock.origin.ticks >= 2 * clock.calibrated_over) {
    constexpr std::int64_t shortest_ns = 20'000;
    Instant latest = read_both();
    while (latest.ns - clock.origin.ns < shortest_ns) latest = read_both();
    const Ticks span = latest.ticks - clock.origin.ticks;
    clock.ns_per_tick = static_cast<double>(latest.ns - clock.origin.ns) / span;
    clock.calibrated_over = span;
  }
  return Scale(clock.ns_per_tick);
}

Ticks origin() { return state().origin.ticks; }

double read_cost_ns() {
  if (state().injected_wall != nullptr) return 0;
  constexpr int reads = 32;
  Ticks fastest = std::numeric_limits<Ticks>::max();
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Ticks first = now();
    for (int read = 1; read < reads; ++read) now();
    fastest = std::min(fastest, now() - first);
  }
  return static_cast<double>(scale().ns(fastest)) / reads;
}

std::int64_t cpu_ns() {
  const auto injected = state().injected_cpu;
  return injected != nullptr ? injected() : read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

std::int64_t monotonic_ns() { return read_ns(CLOCK_MONOTONIC); }
std::int64_t calendar_ns() { return read_ns(CLOCK_REALTIME); }

void inject(std::int64_t (*wall_ns)(), std::int64_t (*cpu_ns)()) {
  State& clock = state();
  clock.counter = false;
  clock.injected_wall = wall_ns;
  clock.injected_cpu = cpu_ns;
  clock.origin.ticks = now();
}

}  // namespace timing::clock
