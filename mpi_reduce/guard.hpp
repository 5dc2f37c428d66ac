#pragma once

#include <exception>

#include "libtiming/record/run.hpp"

namespace timing::mpi {

/// Runs a step that may fail on this rank alone, as when memory runs out. Returns whether it ran
/// to its end, and if not says why.
template <class Step>
bool guarded(Step step) noexcept {
  try {
    step();
    return true;
  } catch (const std::exception& error) {
    record::say(error.what());
    return false;
  }
}

}  // namespace timing::mpi
