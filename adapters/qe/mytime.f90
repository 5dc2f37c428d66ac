! What the rest of Quantum ESPRESSO reads of its clocks, mostly to write them to its XML file.
! Objects that were compiled against QE's own module of this name link with this one too.
module mytime
  use, intrinsic :: iso_c_binding, only: c_double
  implicit none
  private :: c_double

  !> As many as libtiming has names.
  integer, parameter :: maxclock = 131072
  real(c_double), parameter :: notrunning = -1

  integer, target :: nclock = 0
  character(12), target :: clock_label(maxclock)
  !> Finished calls.
  integer, target :: called(maxclock)
  !> In seconds, as of the clock's last get_clock, get_cpu_and_wall or print_clock.
  real(c_double), target :: cputime(maxclock), walltime(maxclock)

  interface
    real(c_double) function f_wall() bind(c, name='cclock')
      import :: c_double
    end function

    real(c_double) function f_tcpu() bind(c, name='scnds')
      import :: c_double
    end function
  end interface
end module
