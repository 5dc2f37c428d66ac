! Stands in for a program's own module mod_profiler.
!
!   call profiler_start('solve')
!   call solve()
!   call profiler_stop('solve')
!   call profiler_report(MPI_COMM_WORLD, rank, nprocs)
module mod_profiler
  use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_int, c_size_t
  use, intrinsic :: iso_fortran_env, only: output_unit
  implicit none
  private

  public :: profiler_configure, profiler_reset, profiler_start, profiler_stop, profiler_report

  ! The same type as mpi_f08's, because both are interoperable.
  type, bind(c) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  !> Collective. The communicator may also be an integer.
  interface profiler_report
    module procedure profiler_report, report_integer
  end interface

  abstract interface
    subroutine with_name(name, length) bind(c)
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end subroutine
  end interface
  procedure(with_name), bind(c) :: timing_profiler_start, timing_profiler_stop

  interface
    subroutine timing_profiler_configure(enabled, nested) bind(c)
      import :: c_bool
      logical(c_bool), value :: enabled, nested
    end subroutine

    subroutine timing_profiler_reset() bind(c)
    end subroutine

    subroutine timing_profiler_report(comm, unit) bind(c)
      import :: c_int
      integer(c_int), value :: comm, unit
    end subroutine
  end interface

contains

  !> Disabling also resets. `nested` adds the tree to the report. Both are true if left out.
  subroutine profiler_configure(enabled, nested)
    logical, intent(in), optional :: enabled, nested
    call timing_profiler_configure(true_if_absent(enabled), true_if_absent(nested))
  end subroutine

  subroutine profiler_reset()
    call timing_profiler_reset()
  end subroutine

  subroutine profiler_start(name)
    character(*), intent(in) :: name
    call timing_profiler_start(name, len(name, c_size_t))
  end subroutine

  subroutine profiler_stop(name)
    character(*), intent(in) :: name
    call timing_profiler_stop(name, len(name, c_size_t))
  end subroutine

  subroutine profiler_report(comm, rank, nprocs)
    type(MPI_Comm), intent(in) :: comm
    integer, intent(in) :: rank, nprocs
    call report_integer(comm%MPI_VAL, rank, nprocs)
  end subroutine

  subroutine report_integer(comm, rank, nprocs)
    integer, intent(in) :: comm, rank, nprocs
    ! The communicator knows both.
    associate (unused => [rank, nprocs])
    end associate
    call timing_profiler_report(comm, output_unit)
  end subroutine

  logical(c_bool) function true_if_absent(flag)
    logical, intent(in), optional :: flag
    true_if_absent = .true._c_bool
    if (present(flag)) true_if_absent = logical(flag, c_bool)
  end function

end module
