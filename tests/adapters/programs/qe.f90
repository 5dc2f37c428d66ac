subroutine act(operation, argument)
  use mytime, only: called, clock_label, f_wall, nclock
  !$ use omp_lib, only: omp_set_dynamic
  implicit none
  character(*), intent(in) :: operation, argument
  real(8), external :: get_clock
  interface
    function get_cpu_and_wall(number) result(seconds)
      integer :: number
      real(8) :: seconds(2)
    end function
  end interface
  integer :: number, calls

  select case (operation)
  case ('init')
    !$ call omp_set_dynamic(.false.)
    call init_clocks(argument == '1')
  case ('start')
    call start_clock(argument)
  case ('stop')
    call stop_clock(argument)
  case ('gstart')
    call start_clock_gpu(argument)
  case ('gstop')
    call stop_clock_gpu(argument)
  case ('print')
    call print_clock(argument)
  case ('get')
    print '(3a,f0.3)', 'get ', argument, ' = ', get_clock(argument)
  case ('depth')
    read (argument, *) number
    call set_trace_max_depth(number)
  case ('redirect')
    open (6, file=argument)
  case ('mytime')
    if (f_wall() < 1d9) error stop 'f_wall is not the time of day'
    do number = 1, nclock
      calls = called(number)
      print '(3a,i0,2f7.2)', '[', clock_label(number), '] ', calls, get_cpu_and_wall(number)
    end do
  end select
end subroutine
