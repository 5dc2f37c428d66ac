subroutine act(operation, argument)
  use mod_profiler
  use mpi_f08, only: MPI_COMM_WORLD
  implicit none
  character(*), intent(in) :: operation, argument

  select case (operation)
  case ('start')
    call profiler_start(argument)
  case ('stop')
    call profiler_stop(argument//'   ')
  case ('configure')
    call profiler_configure(enabled=argument /= 'off', nested=argument /= 'flat')
  case ('reset')
    call profiler_reset()
  case ('report')
    call profiler_report(MPI_COMM_WORLD, 0, 1)
  end select
end subroutine
