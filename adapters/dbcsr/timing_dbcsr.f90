! The timers of DBCSR and CP2K under their own names. timing/dbcsr.h gives the rules.
!
!   call timeset('solve', handle)
!   call solve()
!   call timestop(handle)
!
!   call dbcsr_init_lib(comm, timeset_hook, timestop_hook, abort_hook, warn_hook)
module timing_dbcsr
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_int, c_size_t
  implicit none
  private

  public :: timeset, timestop, timeset_hook, timestop_hook, abort_hook, warn_hook
  public :: global_timings_level, print_stack, timings_report_print
  public :: timer_env_type, add_timer_env, rm_timer_env, get_timer_env
  public :: timer_env_retain, timer_env_release

  integer(c_int), bind(c, name='timing_dbcsr_level') :: global_timings_level = 1

  !> A reference to an environment, which itself lives as long as the process.
  type :: timer_env_type
    private
    integer(c_int) :: number = 0
  end type

  ! The same type as mpi_f08's, because both are interoperable.
  type, bind(c) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  !> Collective: the top environment's table, on the unit of the communicator's rank 0.
  interface timings_report_print
    module procedure report_integer, report_type
  end interface

  abstract interface
    subroutine message_hook(location, message)
      character(*), intent(in) :: location, message
    end subroutine
  end interface

  interface
    subroutine timing_dbcsr_timeset(name, handle, length) bind(c)
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int) :: handle
      integer(c_size_t), value :: length
    end subroutine

    subroutine timing_dbcsr_timestop(handle) bind(c)
      import :: c_int
      integer(c_int), intent(in) :: handle
    end subroutine

    subroutine timing_dbcsr_add_environment(number) bind(c)
      import :: c_int
      integer(c_int), value :: number
    end subroutine

    subroutine rm_timer_env() bind(c, name='timing_dbcsr_remove_environment')
    end subroutine

    integer(c_int) function timing_dbcsr_environment() bind(c)
      import :: c_int
    end function

    subroutine timing_dbcsr_print_stack(unit) bind(c)
      import :: c_int
      integer(c_int), value :: unit
    end subroutine

    subroutine timing_dbcsr_report(unit, threshold, by_self, max_rank, comm) bind(c)
      import :: c_bool, c_double, c_int
      integer(c_int), value :: unit, comm
      real(c_double), value :: threshold
      logical(c_bool), value :: by_self, max_rank
    end subroutine
  end interface

  !> For dbcsr_init_lib. With the last two null, DBCSR prints its errors and warnings itself.
  procedure(timeset), pointer :: timeset_hook => timeset
  procedure(timestop), pointer :: timestop_hook => timestop
  procedure(message_hook), pointer :: abort_hook => null(), warn_hook => null()

  !> Up to max_environments of environments.cpp.
  type(timer_env_type), target :: references(0:4096)

contains

  subroutine timeset(routineN, handle)
    character(*), intent(in) :: routineN
    integer, intent(out) :: handle
    call timing_dbcsr_timeset(routineN, handle, len(routineN, c_size_t))
  end subroutine

  subroutine timestop(handle)
    integer, intent(in) :: handle
    call timing_dbcsr_timestop(handle)
  end subroutine

  subroutine print_stack(unit_nr)
    integer, intent(in) :: unit_nr
    call timing_dbcsr_print_stack(unit_nr)
  end subroutine

  !> Pushes the environment, or a new one.
  subroutine add_timer_env(timer_env)
    type(timer_env_type), optional, pointer :: timer_env
    integer(c_int) :: number
    number = -1
    if (present(timer_env)) then
      if (associated(timer_env)) number = timer_env%number
    end if
    call timing_dbcsr_add_environment(number)
  end subroutine

  function get_timer_env() result(timer_env)
    type(timer_env_type), pointer :: timer_env
    integer(c_int) :: number
    number = timing_dbcsr_environment()
    timer_env => references(number)
    timer_env%number = number
  end function

  !> Environments need no count of references.
  subroutine timer_env_retain(timer_env)
    type(timer_env_type), pointer :: timer_env
    if (associated(timer_env)) continue
  end subroutine

  subroutine timer_env_release(timer_env)
    type(timer_env_type), pointer :: timer_env
    call timer_env_retain(timer_env)
  end subroutine

  !> Unit -1 prints nothing. By default the table has all rows, by total time, and MAXRANK.
  subroutine report_integer(iw, comm, r_timings, sort_by_self_time, report_maxloc)
    integer, intent(in) :: iw, comm
    real(c_double), intent(in), optional :: r_timings
    logical, intent(in), optional :: sort_by_self_time, report_maxloc
    real(c_double) :: threshold
    logical :: by_self, max_rank
    threshold = 0
    by_self = .false.
    max_rank = .true.
    if (present(r_timings)) threshold = r_timings
    if (present(sort_by_self_time)) by_self = sort_by_self_time
    if (present(report_maxloc)) max_rank = report_maxloc
    call timing_dbcsr_report(iw, threshold, logical(by_self, c_bool), logical(max_rank, c_bool), comm)
  end subroutine

  subroutine report_type(iw, comm, r_timings, sort_by_self_time, report_maxloc)
    integer, intent(in) :: iw
    type(MPI_Comm), intent(in) :: comm
    real(c_double), intent(in), optional :: r_timings
    logical, intent(in), optional :: sort_by_self_time, report_maxloc
    call report_integer(iw, comm%MPI_VAL, r_timings, sort_by_self_time, report_maxloc)
  end subroutine

end module

! For callers that use no module.

subroutine timeset(routineN, handle)
  use timing_dbcsr, only: start => timeset
  implicit none
  character(*), intent(in) :: routineN
  integer, intent(out) :: handle
  call start(routineN, handle)
end subroutine

subroutine timestop(handle)
  use timing_dbcsr, only: finish => timestop
  implicit none
  integer, intent(in) :: handle
  call finish(handle)
end subroutine
