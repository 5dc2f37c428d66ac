#include "libtiming/record/source.hpp"

#include <array>

#include "libtiming/record/run.hpp"

namespace timing::record {
namespace {

class SourceList {
 public:
  void add(Source& source) {
    const auto lock = lock_run();
    entries_.at(size_.get()) = &source;
    size_.add(1);
  }
  std::span<Source* const> all() const { return {entries_.data(), size_.get()}; }

 private:
  std::array<Source*, 32> entries_{};
  Shared<std::size_t> size_;
};

constinit SourceList all_sources;
constinit SourceList all_listeners;

}  // namespace

void add_source(Source& source) { all_sources.add(source); }

void add_listener(Source& source) {
  all_sources.add(source);
  all_listeners.add(source);
}

std::span<Source* const> sources() { return all_sources.all(); }
std::span<Source* const> listeners() { return all_listeners.all(); }

}  // namespace timing::record
