! Regions that are also timed on a CUDA stream. timing/gpu.h describes the procedures.
!
!   call timing_gpu_start('fft', stream)
!   call fft(field)
!   call timing_gpu_stop('fft', stream)
!
! The stream is an integer(cuda_stream_kind) or a type(c_ptr). Without it, it is the default stream.
module libtiming_gpu
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_intptr_t, c_null_ptr, c_ptr, c_size_t
  implicit none
  private

  public :: timing_gpu_start, timing_gpu_stop, timing_gpu_flush

  interface
    integer(c_int) function c_start(name, length, stream) bind(c, name='timing_gpu_start_n')
      import :: c_char, c_int, c_ptr, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
      type(c_ptr), value :: stream
    end function

    subroutine c_stop(name, length, stream) bind(c, name='timing_gpu_stop_n')
      import :: c_char, c_ptr, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
      type(c_ptr), value :: stream
    end subroutine

    subroutine timing_gpu_flush() bind(c)
    end subroutine
  end interface

  interface timing_gpu_start
    module procedure start_pointer, start_integer
  end interface

  interface timing_gpu_stop
    module procedure stop_pointer, stop_integer
  end interface

contains

  type(c_ptr) function as_pointer(stream)
    integer(c_intptr_t), intent(in), optional :: stream
    as_pointer = c_null_ptr
    if (present(stream)) as_pointer = transfer(stream, c_null_ptr)
  end function

  subroutine start_pointer(name, stream)
    character(*), intent(in) :: name
    type(c_ptr), intent(in) :: stream
    integer(c_int) :: unused
    unused = c_start(name, len(name, c_size_t), stream)
  end subroutine

  subroutine stop_pointer(name, stream)
    character(*), intent(in) :: name
    type(c_ptr), intent(in) :: stream
    call c_stop(name, len(name, c_size_t), stream)
  end subroutine

  subroutine start_integer(name, stream)
    character(*), intent(in) :: name
    integer(c_intptr_t), intent(in), optional :: stream
    call start_pointer(name, as_pointer(stream))
  end subroutine

  subroutine stop_integer(name, stream)
    character(*), intent(in) :: name
    integer(c_intptr_t), intent(in), optional :: stream
    call stop_pointer(name, as_pointer(stream))
  end subroutine

end module
