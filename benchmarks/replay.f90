! The Fortran side of bench_pairs.
subroutine replay_in_fortran(events, count, names, lengths) bind(c)
  use, intrinsic :: iso_c_binding
  use libtiming
  implicit none
  integer(c_int), value :: count
  integer(c_int32_t), intent(in) :: events(count)
  type(c_ptr), intent(in) :: names(*)
  integer(c_int), intent(in) :: lengths(*)
  character(1024), pointer :: name
  integer :: at, n

  do at = 1, count
    n = abs(events(at))
    call c_f_pointer(names(n), name)
    if (events(at) > 0) then
      call timing_start(name(1:lengths(n)))
    else
      call timing_stop(name(1:lengths(n)))
    end if
  end do
end subroutine
