#pragma once

#include <cerrno>
#include <exception>

#include "libtiming/record/run.hpp"

namespace timing::record {

/// Runs a step that needs memory. The host sees no exception, and keeps its errno.
template <class Step>
void guarded(Step step) noexcept {
  const int host_errno = errno;
  try {
    step();
  } catch (const std::exception&) {
    note_problem(problem::limit, "memory");
  }
  errno = host_errno;
}

}  // namespace timing::record
