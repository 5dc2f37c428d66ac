! One program for mpif.h, mpi and mpi_f08. With an argument it also attaches, and writes during the
! run and after it.
program bindings
  use, intrinsic :: iso_c_binding
  use libtiming
#if defined(USE_mpi_f08)
  use mpi_f08
#elif defined(USE_mpi)
  use mpi
#endif
  implicit none
#if defined(USE_mpif)
  include 'mpif.h'
#endif
  interface
    subroutine use_test_clock() bind(c)
    end subroutine
    subroutine advance(ns) bind(c)
      import :: c_int64_t
      integer(c_int64_t), value :: ns
    end subroutine
    subroutine start_in_c(last) bind(c)
      import :: c_char
      character(kind=c_char), value :: last
    end subroutine
  end interface
  integer :: error, rank, provided
  integer(timing_id) :: solve
  character(400) :: padded
  character(20) :: path
  logical :: explicit

  explicit = command_argument_count() > 0
  call use_test_clock()
  if (explicit) then
    call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, error)
    call timing_mpi_attach(MPI_COMM_WORLD)
  else
    call MPI_Init(error)
  end if
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)

  solve = timing_register('solve')
  call timing_start_id(solve)
  call advance((rank + 1)*5000000000_c_int64_t)
  if (abs(timing_seconds('solve  ') - 5*(rank + 1)) > 0) error stop 'wrong timing_seconds'
  call timing_stop('solve')
  call timing_set_metadata('basis ', 'plane waves ')

  call start_in_c('1')
  padded = repeat('x', 299)//'1'
  call timing_stop(padded)
  padded(300:300) = '2'
  call timing_start(padded)
  call timing_stop(trim(padded))

  path = 'during.h5'
  if (explicit) call timing_mpi_write(MPI_COMM_WORLD, path)
  call MPI_Finalize(error)
  if (explicit) call timing_mpi_write(MPI_COMM_WORLD, 'after.h5')
end program
