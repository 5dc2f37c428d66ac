// One MPI call as a region.
#pragma once

#include <atomic>

#include "libtiming/record/record.hpp"

namespace timing::mpi {

/// Set during a wrapped call. Whatever MPI calls inside it, as a Fortran binding calls the C
/// function, is part of that call.
inline __thread bool inside_call [[gnu::tls_model("initial-exec")]] = false;

/// One wrapped symbol.
class Call {
 public:
  constexpr Call(const char* timer, const char* symbol) : timer_(timer), symbol_(symbol) {}

  /// The function that the wrapper hides, which may be another tool's wrapper. `otherwise` stands
  /// in for it where MPI is linked statically.
  template <class Function>
  Function* next(Function* otherwise = nullptr) {
    void* known = next_.load(std::memory_order_acquire);
    if (known == nullptr) [[unlikely]]
      known = prepare(reinterpret_cast<void*>(otherwise));
    return reinterpret_cast<Function*>(known);
  }

  /// Valid after next().
  timing_id id() const { return id_.load(std::memory_order_relaxed); }

 private:
  void* prepare(void* otherwise) noexcept;

  std::atomic<void*> next_ = nullptr;
  std::atomic<timing_id> id_ = record::pooled_id;
  const char* timer_;
  const char* symbol_;
};

/// A destructor ends the region, since an error handler may throw through MPI.
class TimedCall {
 public:
  [[gnu::always_inline]] explicit TimedCall(const Call& call) : id_(call.id()) {
    inside_call = true;
    record::Tree* tree = record::hot_tree;
    record::Node* node = tree != nullptr ? tree->find(id_) : nullptr;
    if (node == nullptr || !tree->try_enter<clock::Counter>(*node)) [[unlikely]]
      id_ = start_carefully(id_);
  }

  [[gnu::always_inline]] ~TimedCall() {
    if (id_ != 0) [[likely]]
      record::stop(id_);
    inside_call = false;
  }

  TimedCall(const TimedCall&) = delete;
  TimedCall& operator=(const TimedCall&) = delete;

 private:
  /// Returns 0 if there is nothing to stop.
  static timing_id start_carefully(timing_id id) noexcept;

  timing_id id_;
};

}  // namespace timing::mpi
