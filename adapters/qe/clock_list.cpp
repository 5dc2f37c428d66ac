#include "adapters/qe/clock_list.hpp"

#include <algorithm>

#include "libtiming/record/read_tree.hpp"
#include "writers/text/numbers.hpp"

extern "C" void timing_qe_find_mytime(timing::qe::Mytime* module);

namespace timing::qe {

std::unique_lock<std::mutex> ClockList::lock() {
  std::unique_lock held(mutex_);
  if (module_.nclock == nullptr) timing_qe_find_mytime(&module_);
  return held;
}

/// For a total clock that does not exist, QE's XML takes the entry after the last one.
void ClockList::blank_from(int index, int count) const {
  for (int at = index; at < std::min(index + count, module_.maxclock); ++at) {
    module_.clock_label[at].fill(' ');
    module_.called[at] = 0;
    module_.cputime[at] = module_.walltime[at] = 0;
  }
}

void ClockList::add(timing_id id) noexcept {
  const auto held = lock();
  const int index = size();
  if (number_of(id) != 0 || index == module_.maxclock) return;
  blank_from(index, 2);
  record::find_name(id)->text.copy(module_.clock_label[index].data(), text::qe_label_width);
  ids_[index] = id;
  numbers_[id] = size_ = *module_.nclock = index + 1;
}

int ClockList::number_of(std::string_view label) const {
  const record::Name* name = record::find_name(label);
  return name != nullptr ? number_of(name->id) : 0;
}

ClockReading ClockList::read(int number) {
  const auto held = lock();
  if (number < 1 || number > size()) return {};
  const int index = number - 1;
  const record::Name& name = *record::find_name(ids_[index]);
  const record::TimerReading timer = record::read_timer(name).value_or(record::TimerReading{});
  const std::int64_t finished = timer.calls - (timer.open ? 1 : 0);
  std::atomic_ref(module_.called[index]) =
      static_cast<int>(std::clamp<std::int64_t>(finished, 0, INT32_MAX));
  module_.cputime[index] = text::to_seconds(static_cast<double>(timer.cpu_ns));
  module_.walltime[index] = text::to_seconds(static_cast<double>(timer.total_ns));
  return {name.text, module_.cputime[index], module_.walltime[index], timer.calls};
}

void ClockList::clear() {
  const auto held = lock();
  for (int index = 0; index < size(); ++index) {
    numbers_[ids_[index]] = 0;
    gpu_calls_[index] = 0;
  }
  blank_from(0, size() + 1);
  size_ = *module_.nclock = 0;
}

int ClockList::output_unit() {
  const auto held = lock();
  return module_.stdout_unit;
}

}  // namespace timing::qe
