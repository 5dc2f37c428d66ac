! Stands in for fiat's module yomhook. Its procedures have fiat's names, so that objects which were
! compiled against that module link with this one, or have it preloaded.
!
!   if (lhook) call dr_hook('SOLVE', 0, handle)
!   if (lhook) call dr_hook('SOLVE', 1, handle)
module yomhook
  use, intrinsic :: iso_c_binding, only: c_char, c_double, c_float, c_int, c_loc, c_ptr, c_size_t
  implicit none
  private :: c_char, c_double, c_float, c_int, c_loc, c_ptr, c_size_t

  integer, parameter :: jphook = c_double
  !> The first call clears it unless DR_HOOK is set.
  logical :: lhook = .true.

  interface dr_hook
    module procedure dr_hook_default4, dr_hook_default8, dr_hook_file, dr_hook_size, &
      dr_hook_file_size, dr_hook_multi_default, dr_hook_multi_file, dr_hook_multi_size, &
      dr_hook_multi_file_size
  end interface

  interface
    subroutine dr_hook_init()
    end subroutine

    subroutine dr_hook_end()
    end subroutine

    subroutine timing_drhook(name, length, action, handle, amount, file_length, file) bind(c)
      import :: c_char, c_int, c_ptr, c_size_t
      character(kind=c_char), intent(in) :: name(*), file(*)
      integer(c_size_t), value :: length, file_length
      integer(c_int), value :: action, amount
      type(c_ptr), value :: handle
    end subroutine
  end interface

contains

  subroutine dr_hook_default4(cdname, kswitch, pkey)
    character(*), intent(in) :: cdname
    integer, intent(in) :: kswitch
    real(c_float), intent(inout), target :: pkey
    if (lhook) call timing_drhook(cdname, len(cdname, c_size_t), kswitch, c_loc(pkey), &
                                  0, 0_c_size_t, '')
  end subroutine

  subroutine dr_hook_default8(cdname, kswitch, pkey)
    character(*), intent(in) :: cdname
    integer, intent(in) :: kswitch
    real(jphook), intent(inout), target :: pkey
    if (lhook) call timing_drhook(cdname, len(cdname, c_size_t), kswitch, c_loc(pkey), &
                                  0, 0_c_size_t, '')
  end subroutine

  subroutine dr_hook_file(cdname, kswitch, pkey, cdfile)
    character(*), intent(in) :: cdname, cdfile
    integer, intent(in) :: kswitch
    real(jphook), intent(inout), target :: pkey
    if (lhook) call timing_drhook(cdname, len(cdname, c_size_t), kswitch, c_loc(pkey), &
                                  0, len(cdfile, c_size_t), cdfile)
  end subroutine

  subroutine dr_hook_size(cdname, kswitch, pkey, ksizeinfo)
    character(*), intent(in) :: cdname
    integer, intent(in) :: kswitch, ksizeinfo
    real(jphook), intent(inout), target :: pkey
    if (lhook) call timing_drhook(cdname, len(cdname, c_size_t), kswitch, c_loc(pkey), &
                                  ksizeinfo, 0_c_size_t, '')
  end subroutine

  subroutine dr_hook_file_size(cdname, kswitch, pkey, cdfile, ksizeinfo)
    character(*), intent(in) :: cdname, cdfile
    integer, intent(in) :: kswitch, ksizeinfo
    real(jphook), intent(inout), target :: pkey
    if (lhook) call timing_drhook(cdname, len(cdname, c_size_t), kswitch, c_loc(pkey), &
                                  ksizeinfo, len(cdfile, c_size_t), cdfile)
  end subroutine

  ! With a handle for each thread, the region is timed once, on the calling thread.

  subroutine dr_hook_multi_default(cdname, kswitch, pkey)
    character(*), intent(in) :: cdname
    integer, intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey(:)
    if (size(pkey) > 0) call dr_hook(cdname, kswitch, pkey(1))
  end subroutine

  subroutine dr_hook_multi_file(cdname, kswitch, pkey, cdfile)
    character(*), intent(in) :: cdname, cdfile
    integer, intent(in) :: kswitch
    real(jphook), intent(inout) :: pkey(:)
    if (size(pkey) > 0) call dr_hook(cdname, kswitch, pkey(1), cdfile)
  end subroutine

  subroutine dr_hook_multi_size(cdname, kswitch, pkey, ksizeinfo)
    character(*), intent(in) :: cdname
    integer, intent(in) :: kswitch, ksizeinfo
    real(jphook), intent(inout) :: pkey(:)
    if (size(pkey) > 0) call dr_hook(cdname, kswitch, pkey(1), ksizeinfo)
  end subroutine

  subroutine dr_hook_multi_file_size(cdname, kswitch, pkey, cdfile, ksizeinfo)
    character(*), intent(in) :: cdname, cdfile
    integer, intent(in) :: kswitch, ksizeinfo
    real(jphook), intent(inout) :: pkey(:)
    if (size(pkey) > 0) call dr_hook(cdname, kswitch, pkey(1), cdfile, ksizeinfo)
  end subroutine

  !> Prints the calling thread's open regions.
  subroutine dr_hook_calltree(ktid)
    integer, intent(in), optional :: ktid
    interface
      subroutine drhook_calltree() bind(c)
      end subroutine
    end interface
    if (present(ktid)) continue
    if (lhook) call drhook_calltree()
  end subroutine

end module

subroutine timing_drhook_clear_lhook() bind(c)
  use yomhook, only: lhook
  implicit none
  lhook = .false.
end subroutine
