#pragma once

#include <exception>

#include "libtiming/record/run.hpp"

namespace timing::adapter {

/// Runs a step that needs memory. The host sees no exception.
template <class Step>
void guarded(Step step) noexcept {
  try {
    step();
  } catch (const std::exception&) {
    record::note_problem(problem::limit, "memory");
  }
}

}  // namespace timing::adapter
