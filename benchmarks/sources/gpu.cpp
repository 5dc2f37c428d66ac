// What timing adds to a 20 us kernel: libtiming, and a wait for the event at each stop as in QE.
#include <fmt/format.h>
#include <timing/gpu.h>

#include <cstdio>

#include "benchmarks/harness.hpp"
#include "tests/sources/device/device.hpp"

namespace {

using namespace timing;
using test::DriverCall;

void compare(const char* title, void* stream) {
  constexpr std::size_t launches = 2000;
  const test::Spinner spinner;
  const DriverCall record("cuEventRecord");
  const DriverCall wait("cuEventSynchronize");
  const DriverCall elapsed("cuEventElapsedTime");
  void* start = nullptr;
  void* stop = nullptr;
  for (void** event : {&start, &stop}) DriverCall("cuEventCreate")(event, 0U);

  const auto around = [&](auto before, auto after) {
    return [&, before, after] {
      for (std::size_t launch = 0; launch < launches; ++launch) {
        before();
        spinner.launch(20'000, stream);
        after();
      }
      DriverCall("cuStreamSynchronize")(stream);
      timing_gpu_flush();
    };
  };
  const auto wait_at_stop = [&] {
    float ms = 0;
    record(stop, stream);
    wait(stop);
    elapsed(&ms, start, stop);
  };
  const std::vector<bench::Contender> contenders{
      {"not timed", around([] {}, [] {})},
      {"waiting at each stop", around([&] { record(start, stream); }, wait_at_stop)},
      {"two bare events", around([&] { record(start, stream); }, [&] { record(stop, stream); })},
      {"libtiming", around([&] { timing_gpu_start("kernel", stream); },
                           [&] { timing_gpu_stop("kernel", stream); })}};
  const std::vector<double> ns =
      bench::measure({title, {}, std::vector<std::int32_t>(2 * launches)}, contenders);
  fmt::print("{}\n", title);
  for (std::size_t at = 0; at < ns.size(); ++at) {
    fmt::print("  {:<22}{:7.2f} us, adds {:5.2f} us, {:3.0f}%\n", contenders[at].name, ns[at] / 1e3,
               (ns[at] - ns[0]) / 1e3, 100 * (ns[at] - ns[0]) / (ns[1] - ns[0]));
  }
}

}  // namespace

int main() try {
  if (!test::has_gpu()) return std::puts(test::no_gpu) < 0;
  test::use_primary_context();
  compare("The default stream", nullptr);
  compare("A stream of its own", test::new_stream(1));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
