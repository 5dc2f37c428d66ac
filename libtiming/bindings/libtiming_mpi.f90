submodule(libtiming) libtiming_mpi
  implicit none

  interface
    subroutine c_attach(comm) bind(c, name='timing_mpi_attach_fortran')
      import :: c_int
      integer(c_int), value :: comm
    end subroutine

    subroutine c_write(comm, path) bind(c, name='timing_mpi_write_fortran')
      import :: c_char, c_int
      integer(c_int), value :: comm
      character(kind=c_char), intent(in) :: path(*)
    end subroutine
  end interface

contains

  module procedure attach_integer
    call c_attach(comm)
  end procedure

  module procedure attach_type
    call c_attach(comm%MPI_VAL)
  end procedure

  module procedure write_integer
    call c_write(comm, trim(path)//c_null_char)
  end procedure

  module procedure write_type
    call write_integer(comm%MPI_VAL, path)
  end procedure

end submodule
