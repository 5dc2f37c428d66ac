! See report.hpp.
subroutine timing_write_line(unit, text, length) bind(c)
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_size_t
  implicit none
  integer(c_int), value :: unit
  integer(c_size_t), value :: length
  character(kind=c_char), intent(in) :: text(length)
  integer :: status

  write (unit, '(*(a))', iostat=status) text
end subroutine
