#include "libtiming/sources/waiting.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "libtiming/sources/clock.hpp"

namespace timing::record {
namespace {

constinit std::atomic<bool> forked = false;

[[gnu::constructor]] void watch_for_forks() {
  pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

}  // namespace

bool in_forked_child() { return forked.load(std::memory_order_relaxed); }

bool poll_for(double seconds, const std::function<bool()>& done) {
  const std::int64_t deadline = clock::monotonic_ns() + static_cast<std::int64_t>(seconds * 1e9);
  for (std::int64_t pause_us = 20; !done(); pause_us = std::min<std::int64_t>(2 * pause_us, 5000)) {
    if (clock::monotonic_ns() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(pause_us));
  }
  return true;
}

std::unique_lock<std::mutex> lock_unless_stuck(std::mutex& mutex) {
  std::unique_lock lock(mutex, std::defer_lock);
  poll_for(2, [&] { return lock.try_lock(); });
  return lock;
}

}  // namespace timing::record
