! Replays a script through an adapter, under a clock that only the script moves.
!
!   replay_qe SCRIPT [mpi]
!
! A line is "[RANK or *] OPERATION [ARGUMENT]", or a comment after "#", which is printed.
! "advance [CPU] WALL" moves the clock by seconds. Each adapter's `act` does all else.
! REAL_CLOCK=1 leaves the clock alone, which lets the calls take the recorder's fast path.
module scripted_clock
  use, intrinsic :: iso_c_binding
  implicit none
  integer(c_int64_t) :: wall_ns = 0, cpu_ns = 0
contains
  integer(c_int64_t) function read_wall() bind(c)
    read_wall = wall_ns
  end function

  integer(c_int64_t) function read_cpu() bind(c)
    read_cpu = cpu_ns
  end function

  subroutine advance(argument)
    character(*), intent(in) :: argument
    real(c_double) :: cpu, wall
    integer :: status
    read (argument, *, iostat=status) cpu, wall
    if (status /= 0) wall = cpu
    cpu_ns = cpu_ns + nint(cpu*1d9, c_int64_t)
    wall_ns = wall_ns + nint(wall*1d9, c_int64_t)
  end subroutine
end module

program replay
  use mpi_f08
  use scripted_clock
  implicit none
  interface
    subroutine timing_set_clock(wall, cpu) bind(c)
      import :: c_funptr
      type(c_funptr), value :: wall, cpu
    end subroutine

    subroutine act(operation, argument)
      character(*), intent(in) :: operation, argument
    end subroutine
  end interface
  character(400) :: line, word
  integer :: script, status, rank, only

  call get_environment_variable('REAL_CLOCK', status=status)
  if (status /= 0) call timing_set_clock(c_funloc(read_wall), c_funloc(read_cpu))
  rank = 0
  if (command_argument_count() > 1) then
    call MPI_Init()
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  end if
  call get_command_argument(1, line)
  open (newunit=script, file=line, action='read')
  do
    read (script, '(a)', iostat=status) line
    if (status /= 0) exit
    if (line(1:1) == '#' .and. rank == 0) print '(a)', trim(line)
    if (line(1:1) == '#' .or. line == '') cycle
    call take_word()
    only = rank
    if (verify(trim(word), '0123456789') == 0) read (word, *) only
    if (verify(trim(word), '0123456789*') == 0) call take_word()
    if (only /= rank) cycle
    if (word == 'advance') then
      call advance(line)
    else
      call act(trim(word), trim(line))
    end if
  end do
  close (script)
  if (command_argument_count() > 1) call MPI_Finalize()

contains

  subroutine take_word()
    word = line(:index(line, ' '))
    line = line(index(line, ' ') + 1:)
  end subroutine

end program
