// On a real GPU. Without one, these cases are skipped.
#include <doctest/doctest.h>
#include <timing/gpu.h>

#include <cstdlib>
#include <thread>

#include "libtiming/record/capture.hpp"
#include "libtiming/sources/gpu.hpp"
#include "tests/sources/device/device.hpp"

namespace timing::test {
namespace {

constexpr std::uint64_t ms = 1'000'000;

bool ready() {
  setenv("TIMING_ENERGY", "nvml", 1);
  setenv("TIMING_GPU_MEMORY", "1", 1);
  if (!has_gpu()) {
    MESSAGE(std::string(no_gpu));
    return false;
  }
  use_primary_context();
  return true;
}

record::GpuReading on_device(const char* name) {
  return record::read_gpu(record::intern(name)).value_or(record::GpuReading{});
}

doctest::Approx about(double ns) { return doctest::Approx(ns).epsilon(0.1); }

void spin(const Spinner& spinner, const char* name, std::uint64_t ns, void* stream) {
  TIMING_GPU_SCOPE(name, stream);
  spinner.launch(ns, stream);
}

TEST_CASE("a launch does not wait for the device, and the copy after it does") {
  if (!ready()) return;
  const Spinner spinner;
  spin(spinner, "launch", 100 * ms, nullptr);
  CHECK(DriverCall("cuStreamQuery").status(nullptr) == 600);
  timing_start("copy");
  DriverCall("cuStreamSynchronize")(nullptr);
  timing_stop("copy");
  CHECK(timing_seconds("launch") < 0.02);
  CHECK(timing_seconds("copy") > 0.08);
  CHECK(on_device("launch").ns == about(100 * ms));
}

TEST_CASE("streams run side by side, also from a thread that has no context") {
  if (!ready()) return;
  const Spinner spinner;
  void* other = new_stream();
  spin(spinner, "first", 60 * ms, new_stream());
  std::thread([&] { spin(spinner, "second", 30 * ms, other); }).join();
  DriverCall("cuStreamDestroy_v2")(other);
  CHECK(on_device("first").ns == about(60 * ms));
  CHECK(on_device("second").ns == about(30 * ms));
}

TEST_CASE("no call is lost when the host runs far ahead") {
  if (!ready()) return;
  const Spinner spinner;
  for (int call = 0; call < 20'000; ++call) spin(spinner, "many", 50'000, nullptr);
  CHECK(on_device("many").calls == 20'000);
  CHECK(on_device("many").ns >= 20'000 * 50'000);
}

TEST_CASE("a graph is captured as if nothing were timed") {
  if (!ready()) return;
  const Spinner spinner;
  void* stream = new_stream();
  void* beside = new_stream(1);
  spin(spinner, "before", 20 * ms, stream);
  spin(spinner, "before on legacy", 20 * ms, nullptr);
  DriverCall("cuStreamBeginCapture_v2")(stream, 0);
  spin(spinner, "captured", ms, stream);
  { TIMING_GPU_SCOPE("legacy", nullptr); }
  spin(spinner, "beside", 20 * ms, beside);
  timing_gpu_flush();
  void* graph = nullptr;
  DriverCall("cuStreamEndCapture")(stream, &graph);
  std::size_t nodes = 0;
  DriverCall("cuGraphGetNodes")(graph, nullptr, &nodes);
  CHECK(nodes == 1);
  CHECK(on_device("captured").calls == 0);
  for (const char* name : {"before", "before on legacy", "beside"})
    CHECK(on_device(name).ns == about(20 * ms));
}

TEST_CASE("a context may be reset or destroyed with calls unread") {
  if (!ready()) return;
  spin(Spinner(), "reset", 20 * ms, nullptr);
  DriverCall("cuDevicePrimaryCtxReset_v2")(0);
  CHECK(on_device("reset").calls == 0);
  for (int round = 0; round < 3; ++round) {
    void* context = nullptr;
    DriverCall("cuCtxCreate_v2")(&context, 0U, 0);
    spin(Spinner(), "destroyed", 20 * ms, nullptr);
    DriverCall("cuCtxDestroy_v2")(context);
  }
  CHECK(on_device("destroyed").calls == 0);
  use_primary_context();
  spin(Spinner(), "after", 20 * ms, nullptr);
  CHECK(on_device("after").ns == about(20 * ms));
}

TEST_CASE("NVML gives a GPU's power, and the driver its memory") {
  if (!ready()) return;
  const Spinner spinner;
  std::uint64_t buffer = 0;
  DriverCall("cuMemAlloc_v2")(&buffer, std::size_t{1} << 30U);
  const std::int64_t before_uj = record::capture(record::Purpose::result).info()[Fact::energy];
  spinner.launch(2000 * ms, nullptr);
  DriverCall("cuCtxSynchronize")();
  const RankInfo after = record::capture(record::Purpose::result).info();
  const double watts = static_cast<double>(after[Fact::energy] - before_uj) / 2e6;
  MESSAGE(watts, " W, ", after[Fact::gpu_memory], " bytes");
  CHECK(watts > 5);
  CHECK(watts < 10'000);
  CHECK(after[Fact::gpu_memory] > 1 << 30);
}

}  // namespace
}  // namespace timing::test
