! libtiming's Fortran interface. timing/timing.h and timing/mpi.h describe the procedures.
!
!   use libtiming
!   call timing_start('solve')
!   call solve()
!   call timing_stop('solve')
module libtiming
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_null_char, c_size_t
  use libtiming_switch, only: switched_off
  use libtiming_gpu, only: timing_gpu_start, timing_gpu_stop, timing_gpu_flush
  implicit none
  private

  public :: timing_id, timing_start, timing_stop, timing_register, timing_start_id, timing_stop_id
  public :: timing_seconds, timing_set_metadata, timing_step, timing_print_stack
  public :: timing_mpi_attach, timing_mpi_write
  public :: timing_gpu_start, timing_gpu_stop, timing_gpu_flush

  !> The kind of an id: integer(timing_id) :: solve
  integer, parameter :: timing_id = c_int

  ! Interoperable types with the same name and components are one type, so this is mpi_f08's, and
  ! a program without MPI needs no MPI module.
  type, bind(c) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  interface
    subroutine c_start_id(id) bind(c, name='timing_start_id')
      import :: c_int
      integer(c_int), value :: id
    end subroutine

    subroutine c_stop_id(id) bind(c, name='timing_stop_id')
      import :: c_int
      integer(c_int), value :: id
    end subroutine

    subroutine timing_step() bind(c)
    end subroutine

    subroutine timing_print_stack() bind(c)
    end subroutine

    integer(c_int) function c_start(name, length) bind(c, name='timing_start_n')
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end function

    subroutine c_stop(name, length) bind(c, name='timing_stop_n')
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end subroutine

    integer(c_int) function c_register(name, length) bind(c, name='timing_register_n')
      import :: c_char, c_int, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end function

    real(c_double) function c_seconds(name) bind(c, name='timing_seconds')
      import :: c_char, c_double
      character(kind=c_char), intent(in) :: name(*)
    end function

    subroutine c_set_metadata(key, text) bind(c, name='timing_set_metadata')
      import :: c_char
      character(kind=c_char), intent(in) :: key(*), text(*)
    end subroutine
  end interface

  ! These are in a submodule, so that only a program that calls them needs libtiming_mpi.
  interface timing_mpi_attach
    module subroutine attach_integer(comm)
      integer, intent(in) :: comm
    end subroutine

    module subroutine attach_type(comm)
      type(MPI_Comm), intent(in) :: comm
    end subroutine
  end interface

  interface timing_mpi_write
    module subroutine write_integer(comm, path)
      integer, intent(in) :: comm
      character(*), intent(in) :: path
    end subroutine

    module subroutine write_type(comm, path)
      type(MPI_Comm), intent(in) :: comm
      character(*), intent(in) :: path
    end subroutine
  end interface

contains

  subroutine timing_start(name)
    character(*), intent(in) :: name
    integer(c_int) :: unused
    if (switched_off == 0) unused = c_start(name, len(name, c_size_t))
  end subroutine

  subroutine timing_stop(name)
    character(*), intent(in) :: name
    if (switched_off == 0) call c_stop(name, len(name, c_size_t))
  end subroutine

  subroutine timing_start_id(id)
    integer(timing_id), intent(in) :: id
    if (switched_off == 0) call c_start_id(id)
  end subroutine

  subroutine timing_stop_id(id)
    integer(timing_id), intent(in) :: id
    if (switched_off == 0) call c_stop_id(id)
  end subroutine

  integer(timing_id) function timing_register(name)
    character(*), intent(in) :: name
    timing_register = c_register(name, len(name, c_size_t))
  end function

  real(c_double) function timing_seconds(name)
    character(*), intent(in) :: name
    timing_seconds = c_seconds(name//c_null_char)
  end function

  subroutine timing_set_metadata(key, value)
    character(*), intent(in) :: key, value
    call c_set_metadata(key//c_null_char, value//c_null_char)
  end subroutine

end module
