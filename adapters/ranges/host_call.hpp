#pragma once

#include <type_traits>

#include "libtiming/record/guard.hpp"

namespace timing::ranges {

/// What `action` returns, or 0 if memory runs out. The host sees no exception.
template <class Action>
std::invoke_result_t<Action> for_host(Action action) noexcept {
  std::invoke_result_t<Action> value{};
  record::guarded([&] { value = action(); });
  return value;
}

}  // namespace timing::ranges
