#pragma once

#include <exception>
#include <type_traits>

#include "libtiming/record/run.hpp"

namespace timing::ranges {

/// Runs `action` for the host, which must see no exception. Gives 0 if memory runs out.
template <class Action>
std::invoke_result_t<Action> for_host(Action action) noexcept {
  try {
    return action();
  } catch (const std::exception&) {
    record::note_problem(problem::limit, "memory");
    return std::invoke_result_t<Action>();
  }
}

}  // namespace timing::ranges
