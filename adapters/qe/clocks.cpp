// Quantum ESPRESSO's clocks, as calls of the recorder. Nothing here communicates.
#include <algorithm>

#include "adapters/qe/clock_list.hpp"
#include "adapters/shared/loaded.hpp"
#include "adapters/shared/mpi_link.hpp"
#include "adapters/shared/report.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/record.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/gpu.hpp"
#include "libtiming/sources/trace.hpp"
#include "writers/text/numbers.hpp"

bool timing::adapter::wants_reduction() { return true; }

namespace timing::qe {
namespace {

constinit ClockList clocks;
/// After init_clocks(.false.) only the first clock starts, and it never stops.
constinit bool first_only = false;
constinit int threads = 1;

std::string_view cut_label(const char* text, std::size_t length) {
  return record::trimmed(text, std::min(length, text::qe_label_width));
}

bool may_start() { return !first_only || clocks.size() == 0; }

void print(std::string_view lines) { adapter::write_lines(clocks.output_unit(), lines); }

[[gnu::noinline]] void stop_carefully(const char* text, std::size_t length, bool gpu) noexcept {
  const std::string_view label = cut_label(text, length);
  const bool stopped = gpu ? record::stop_gpu(label, nullptr) : record::stop(label);
  record::guarded([&] {
    const int number = clocks.number_of(label);
    if (!stopped) return print(text::qe_stop_warning({text, length}, number, gpu));
    if (number != 0) clocks.note_stop(number);
    if (number != 0 && gpu) clocks.note_gpu_stop(number);
  });
}

ClockReading read_clock(int number) {
  static const bool per_thread = record::flag_setting("TIMING_QE_CPU_PER_THREAD");
  ClockReading reading = clocks.read(number);
  if (per_thread) reading.cpu /= threads;
  return reading;
}

/// Like a QE without CUDA, this gives 0 where there is no device.
double gpu_seconds(std::string_view label) {
  const auto reading = record::read_gpu(*record::find_name(label));
  return reading ? text::to_seconds(static_cast<double>(reading->ns)) : 0;
}

void print_clocks(int first, int last) {
  static const bool plain_seconds = record::flag_setting("TIMING_QE_SECONDS");
  for (int number = first; number <= last; ++number) {
    const auto [label, cpu, wall, calls] = read_clock(number);
    print(number == 1 ? text::qe_first_clock_line(label, cpu, wall, plain_seconds)
                      : text::qe_clock_line(label, cpu, wall, static_cast<double>(calls)));
    const auto gpu_calls = static_cast<double>(clocks.gpu_calls(number));
    if (gpu_calls == 0) continue;
    const double gpu = gpu_seconds(label);
    print(number == 1 ? text::qe_first_gpu_line(label, gpu) : text::qe_gpu_line(gpu, gpu_calls));
  }
}

}  // namespace

extern "C" {

void timing_qe_init(bool go) noexcept {
  record::guarded([&] {
    if (clocks.size() > 0) record::start_over();
    clocks.clear();
    first_only = !go;
    record::set_trace_form(record::TraceForm::qe);
    auto* max_threads = adapter::any_symbol<int()>("omp_get_max_threads");
    threads = max_threads != nullptr ? max_threads() : 1;
    record::set_metadata(key::omp_threads, std::to_string(threads));
  });
}

void timing_qe_start(const char* text, std::size_t length) noexcept {
  if (may_start()) [[likely]]
    clocks.note_start(record::start(cut_label(text, length), record::Reentry::ignore));
}

void timing_qe_stop(const char* text, std::size_t length) noexcept {
  if (first_only || record::is_off()) [[unlikely]]
    return;
  const record::Tree* tree = record::hot_tree;
  if (tree == nullptr || !tree->current().is(record::NameKey(cut_label(text, length)))) [[unlikely]]
    return stop_carefully(text, length, false);
  const timing_id id = tree->current().id;
  if (const int number = clocks.number_of(id)) clocks.note_stop(number);
  record::stop(id);
}

void timing_qe_start_gpu(const char* text, std::size_t length) noexcept {
  if (!may_start()) return;
  clocks.note_start(record::start_gpu(cut_label(text, length), nullptr, record::Reentry::ignore,
                                      record::Device::optional));
}

void timing_qe_stop_gpu(const char* text, std::size_t length) noexcept {
  if (!first_only) stop_carefully(text, length, true);
}

void timing_qe_print(const char* text, std::size_t length) noexcept {
  record::guarded([&] {
    if (record::trimmed(text, length).empty()) {
      print("\n");
      print_clocks(1, clocks.size());
    } else if (const int number = clocks.number_of(cut_label(text, length))) {
      print_clocks(number, number);
    }
  });
}

/// As in QE, this alone does not cut the label.
double timing_qe_seconds(const char* text, std::size_t length) noexcept {
  double seconds = -1;
  record::guarded([&] {
    if (const int number = clocks.number_of(record::trimmed(text, length)))
      seconds = clocks.read(number).wall;
  });
  return seconds;
}

void timing_qe_cpu_and_wall(int number, double* seconds) noexcept {
  ClockReading reading;
  record::guarded([&] { reading = read_clock(number); });
  seconds[0] = reading.cpu;
  seconds[1] = reading.wall;
}

void timing_qe_trace_depth(int depth) noexcept {
  record::set_trace_max_depth(std::int64_t{depth} + 1);
}

// f_wall and f_tcpu of module mytime.

[[gnu::visibility("default")]] double cclock() {
  return text::to_seconds(static_cast<double>(clock::calendar_ns()));
}

[[gnu::visibility("default")]] double scnds() {
  return text::to_seconds(static_cast<double>(clock::cpu_ns()));
}
}

}  // namespace timing::qe
