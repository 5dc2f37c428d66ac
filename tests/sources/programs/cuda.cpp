// Stands in for the CUDA driver. It has no call that waits, and aborts on what would harm a real
// program. Stream 0 is the current context's; stream n belongs to context n / 100.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>
#include <string_view>

namespace {

using Stream = std::intptr_t;

struct Context {
  int number = 0;
  unsigned long long id = 0;
};

struct Event {
  const Context* context;
  unsigned long long context_id;
  Stream stream = -1;
  double at_ms = 0;
};

struct Queue {
  double queued_ms = 0;
  double done_ms = 0;
};

struct Device {
  std::mutex mutex;
  std::map<int, Context> contexts;
  unsigned long long last_id = 0;
  std::map<Stream, Queue> queues;
  std::deque<Event> events;
  Stream captured = -1;
  std::size_t used_bytes = 0;
  bool shut_down = false;
  /// Each event then takes as many milliseconds as its stream's number, plus one.
  bool runs_by_itself = std::getenv("STAND_IN_RUNS_BY_ITSELF") != nullptr;
};

Device& device = *new Device;
thread_local int current = 0;
thread_local int pushed_over = 0;
thread_local int capture_mode = 0;

void require(bool condition, const char* otherwise) {
  if (condition) return;
  std::fprintf(stderr, "stand-in CUDA: %s\n", otherwise);
  std::abort();
}

Context& context(int number) {
  Context& found = device.contexts[number];
  if (found.id == 0) found = {number, ++device.last_id};
  return found;
}

int context_number(Stream stream) { return stream == 0 ? current : static_cast<int>(stream / 100); }

void check_alive(const Event& event) {
  require(!device.shut_down && event.context->id == event.context_id, "a dead event was used");
}

void check_no_capture() {
  require(device.captured < 0 || capture_mode == 2, "a capture was spoilt");
}

/// As the CUDA runtime does, before the library's first call.
[[gnu::constructor]] void shut_down_at_exit() {
  std::atexit([] { device.shut_down = true; });
}

}  // namespace

extern "C" {

void stand_in_command(const char* text, Stream number, double amount) {
  const std::lock_guard lock(device.mutex);
  const std::string_view command = text;
  if (command == "work") device.queues[number].queued_ms += amount;
  if (command == "finish") device.queues[number].done_ms = device.queues[number].queued_ms;
  if (command == "context") current = static_cast<int>(number);
  if (command == "reset") context(static_cast<int>(number)).id = ++device.last_id;
  if (command == "capture") device.captured = number;
  if (command == "megabytes") device.used_bytes = number << 20U;
  if (command == "events") std::printf("%zu events\n", device.events.size());
}

int cuStreamGetCtx(Stream stream, Context** found) {
  const std::lock_guard lock(device.mutex);
  if (context_number(stream) < 0) return 201;
  *found = &context(context_number(stream));
  return 0;
}

int cuCtxGetId(const Context* of, unsigned long long* id) {
  const std::lock_guard lock(device.mutex);
  *id = of->id;
  return device.shut_down ? 4 : 0;
}

int cuCtxPushCurrent_v2(const Context* pushed) {
  pushed_over = current;
  current = pushed->number;
  return 0;
}

int cuCtxPopCurrent_v2(Context** /*popped*/) {
  current = pushed_over;
  return 0;
}

int cuStreamIsCapturing(Stream stream, int* capturing) {
  const std::lock_guard lock(device.mutex);
  *capturing = stream == device.captured ? 1 : 0;
  return stream == 0 && device.captured > 0 ? 906 : 0;
}

int cuThreadExchangeStreamCaptureMode(int* mode) {
  std::swap(*mode, capture_mode);
  return 0;
}

int cuEventCreate(Event** event, unsigned /*flags*/) {
  const std::lock_guard lock(device.mutex);
  *event = &device.events.emplace_back(Event{&context(current), context(current).id});
  return 0;
}

int cuEventRecord(Event* event, Stream stream) {
  const std::lock_guard lock(device.mutex);
  check_alive(*event);
  require(device.captured < 0 || (stream != 0 && stream != device.captured),
          "an event was captured");
  require(event->context->number == context_number(stream), "an event is on the wrong device");
  Queue& queue = device.queues[stream];
  if (device.runs_by_itself) queue.done_ms = queue.queued_ms += static_cast<double>(stream + 1);
  event->stream = stream;
  event->at_ms = queue.queued_ms;
  return 0;
}

int cuEventElapsedTime(float* ms, const Event* start, const Event* stop) {
  const std::lock_guard lock(device.mutex);
  check_no_capture();
  for (const Event* event : {start, stop}) {
    check_alive(*event);
    if (event->at_ms > device.queues[event->stream].done_ms) return 600;
  }
  *ms = static_cast<float>(stop->at_ms - start->at_ms);
  return 0;
}

int cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  const std::lock_guard lock(device.mutex);
  check_no_capture();
  *total = std::size_t{80} << 30U;
  *free = *total - device.used_bytes;
  return current < 0 || device.shut_down ? 201 : 0;
}
}
