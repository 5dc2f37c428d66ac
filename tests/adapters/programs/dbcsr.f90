subroutine act(operation, argument)
  use mpi_f08, only: MPI_COMM_WORLD
  use timing_dbcsr
  implicit none
  character(*), intent(in) :: operation, argument
  integer, save :: handles(100), depth = 0
  type(timer_env_type), pointer, save :: kept

  select case (operation)
  case ('start')
    depth = depth + 1
    call timeset_hook(argument, handles(depth))
  case ('stop')
    call timestop_hook(handles(depth))
    depth = depth - 1
  case ('parallel')
    call without_module(argument)
  case ('level')
    read (argument, *) global_timings_level
  case ('push')
    call add_timer_env()
  case ('keep')
    kept => get_timer_env()
    call timer_env_retain(kept)
  case ('resume')
    call add_timer_env(kept)
    call timer_env_release(kept)
  case ('pop')
    call rm_timer_env()
  case ('stack')
    call print_stack(6)
  case ('report')
    if (argument == 'self') then
      call timings_report_print(6, MPI_COMM_WORLD%MPI_VAL, 0.2d0, .true., .false.)
    else
      call timings_report_print(6, MPI_COMM_WORLD)
    end if
  end select
end subroutine

subroutine without_module(name)
  implicit none
  character(*), intent(in) :: name
  integer :: handle
  !$omp parallel num_threads(3) shared(handle)
  call timeset(name, handle)
  !$omp barrier
  call timestop(handle)
  !$omp end parallel
end subroutine
