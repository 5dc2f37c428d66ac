// What the C and the Fortran wrappers share.
#pragma once

#include "mpi_reduce/calls/call.hpp"
#include "mpi_reduce/calls/sizes.hpp"

// LIST_3(EACH, of) is EACH(of, 0), EACH(of, 1), EACH(of, 2).
#define LIST_1(EACH, of) EACH(of, 0)
#define LIST_2(EACH, of) LIST_1(EACH, of), EACH(of, 1)
#define LIST_3(EACH, of) LIST_2(EACH, of), EACH(of, 2)
#define LIST_4(EACH, of) LIST_3(EACH, of), EACH(of, 3)
#define LIST_5(EACH, of) LIST_4(EACH, of), EACH(of, 4)
#define LIST_6(EACH, of) LIST_5(EACH, of), EACH(of, 5)
#define LIST_7(EACH, of) LIST_6(EACH, of), EACH(of, 6)
#define LIST_8(EACH, of) LIST_7(EACH, of), EACH(of, 7)
#define LIST_9(EACH, of) LIST_8(EACH, of), EACH(of, 8)
#define LIST_10(EACH, of) LIST_9(EACH, of), EACH(of, 9)
#define LIST_11(EACH, of) LIST_10(EACH, of), EACH(of, 10)
#define LIST_12(EACH, of) LIST_11(EACH, of), EACH(of, 11)
#define LIST_13(EACH, of) LIST_12(EACH, of), EACH(of, 12)

#define ARGUMENT(of, position) a##position

namespace timing::mpi {

/// Times `forward`, which makes the call and returns MPI's error code. The size is worked out only
/// after a success, when MPI has vouched for the arguments that it needs.
template <class Size, class Forward>
[[gnu::always_inline]] inline int time_call(const Call& call, const Size& size, Forward forward) {
  const TimedCall timed(call);
  const int error = forward();
  if constexpr (!std::is_same_v<Size, NoSize>) {
    if (error == MPI_SUCCESS) [[likely]]
      record::add_size(size());
  }
  return error;
}

}  // namespace timing::mpi
