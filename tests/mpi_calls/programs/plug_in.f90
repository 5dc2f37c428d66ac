! Brings MPI's Fortran libraries into a process whose own symbols lack them.
subroutine meet_twice() bind(c)
  implicit none
  block
    use mpi
    integer :: error
    call MPI_Barrier(MPI_COMM_WORLD, error)
  end block
  block
    use mpi_f08
    call MPI_Barrier(MPI_COMM_WORLD)
  end block
end subroutine meet_twice
