! The external procedures that Quantum ESPRESSO calls. Each is a jump into clocks.cpp.

module timing_qe_calls
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_int, c_size_t
  implicit none

  abstract interface
    subroutine with_label(label, length) bind(c)
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: label(*)
      integer(c_size_t), value :: length
    end subroutine
  end interface
  procedure(with_label), bind(c) :: timing_qe_start, timing_qe_stop, timing_qe_print
  procedure(with_label), bind(c) :: timing_qe_start_gpu, timing_qe_stop_gpu

  interface
    subroutine timing_qe_init(go) bind(c)
      import :: c_bool
      logical(c_bool), value :: go
    end subroutine

    real(c_double) function timing_qe_seconds(label, length) bind(c)
      import :: c_char, c_double, c_size_t
      character(kind=c_char), intent(in) :: label(*)
      integer(c_size_t), value :: length
    end function

    subroutine timing_qe_cpu_and_wall(number, seconds) bind(c)
      import :: c_double, c_int
      integer(c_int), value :: number
      real(c_double), intent(out) :: seconds(2)
    end subroutine

    subroutine timing_qe_trace_depth(depth) bind(c)
      import :: c_int
      integer(c_int), value :: depth
    end subroutine
  end interface
end module

!> Fills the struct Mytime of clock_list.hpp.
subroutine timing_qe_find_mytime(module) bind(c)
  use, intrinsic :: iso_c_binding, only: c_int, c_loc, c_ptr
  use, intrinsic :: iso_fortran_env, only: output_unit
  use mytime
  implicit none
  type, bind(c) :: addresses
    type(c_ptr) :: nclock, clock_label, called, cputime, walltime
    integer(c_int) :: maxclock, stdout
  end type
  type(addresses), intent(out) :: module

  module = addresses(c_loc(nclock), c_loc(clock_label), c_loc(called), c_loc(cputime), &
                     c_loc(walltime), maxclock, output_unit)
end subroutine

subroutine init_clocks(go)
  use timing_qe_calls
  implicit none
  logical, intent(in) :: go
  call timing_qe_init(logical(go, c_bool))
end subroutine

subroutine set_trace_max_depth(depth)
  use timing_qe_calls
  implicit none
  integer, intent(in) :: depth
  call timing_qe_trace_depth(depth)
end subroutine

subroutine start_clock(label)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  call timing_qe_start(label, len(label, c_size_t))
end subroutine

subroutine stop_clock(label)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  call timing_qe_stop(label, len(label, c_size_t))
end subroutine

subroutine start_clock_gpu(label)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  call timing_qe_start_gpu(label, len(label, c_size_t))
end subroutine

subroutine stop_clock_gpu(label)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  call timing_qe_stop_gpu(label, len(label, c_size_t))
end subroutine

subroutine print_clock(label)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  call timing_qe_print(label, len(label, c_size_t))
end subroutine

function get_clock(label) result(seconds)
  use timing_qe_calls
  implicit none
  character(*), intent(in) :: label
  real(c_double) :: seconds
  seconds = timing_qe_seconds(label, len(label, c_size_t))
end function

function get_cpu_and_wall(number) result(seconds)
  use timing_qe_calls
  implicit none
  integer, intent(in) :: number
  real(c_double) :: seconds(2), both(2)
  call timing_qe_cpu_and_wall(number, both)
  seconds = both
end function
