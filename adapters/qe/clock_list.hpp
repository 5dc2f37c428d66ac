// QE numbers its clocks from 1 in order of first use, and reads their labels and counts straight
// from module mytime. This keeps that module up to date. The timings are the recorder's.
#pragma once

#include <timing/timing.h>

#include <array>
#include <atomic>
#include <mutex>
#include <string_view>

#include "libtiming/record/limits.hpp"
#include "writers/text/qe.hpp"

namespace timing::qe {

/// The variables of module mytime.
struct Mytime {
  int* nclock;
  std::array<char, text::qe_label_width>* clock_label;
  int* called;
  double* cputime;
  double* walltime;
  int maxclock;
  int stdout_unit;
};

/// In seconds, with a call that is still running.
struct ClockReading {
  std::string_view label{};
  double cpu = 0;
  double wall = 0;
  std::int64_t calls = 0;
};

/// Any thread may use it.
class ClockList {
 public:
  int size() const { return size_.load(std::memory_order_acquire); }
  /// 0 if there is no such clock.
  int number_of(timing_id id) const { return numbers_[id].load(std::memory_order_acquire); }
  int number_of(std::string_view label) const;

  void note_start(timing_id id) {
    if (id != 0 && number_of(id) == 0) [[unlikely]]
      add(id);
  }
  void note_stop(int number) {
    // Threads may lose a count here, which read() makes good.
    const std::atomic_ref called(module_.called[number - 1]);
    const int before = called.load(std::memory_order_relaxed);
    called.store(before + (before < INT32_MAX ? 1 : 0), std::memory_order_relaxed);
  }
  void note_gpu_stop(int number) { ++gpu_calls_[number - 1]; }
  std::int64_t gpu_calls(int number) const { return gpu_calls_[number - 1]; }

  /// Also stores the reading in mytime.
  ClockReading read(int number);
  void clear();
  int output_unit();

 private:
  static constexpr std::size_t capacity = record::max_names + 2;

  void add(timing_id id) noexcept;
  /// The module's addresses are known once this has been called.
  std::unique_lock<std::mutex> lock();
  void blank_from(int index, int count) const;

  std::mutex mutex_;
  Mytime module_{};
  std::atomic<int> size_ = 0;
  std::array<std::atomic<int>, capacity> numbers_{};
  std::array<timing_id, capacity> ids_{};
  std::array<std::atomic<std::int64_t>, capacity> gpu_calls_{};
};

}  // namespace timing::qe
