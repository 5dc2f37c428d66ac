! timing.h's timing_switched_off. As a private variable of module libtiming it would be a copy,
! which the library never sets.
module libtiming_switch
  use, intrinsic :: iso_c_binding, only: c_signed_char
  implicit none
  integer(c_signed_char), bind(c, name='timing_switched_off') :: switched_off
end module
