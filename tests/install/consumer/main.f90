program main
  use mpi_f08
  use libtiming
  implicit none
  integer :: step

  call MPI_Init()
  do step = 1, 7
    call timing_start('solve')
    call timing_stop('solve')
  end do
  call MPI_Finalize()
end program
