subroutine act(operation, argument)
  use yomhook, only: dr_hook, jphook, lhook
  implicit none
  character(*), intent(in) :: operation, argument
  real(jphook), save :: handles(100)
  integer, save :: depth = 0
  real(jphook) :: one_a_thread(4)
  real(4) :: single
  integer :: amount

  select case (operation)
  case ('start')
    depth = depth + 1
    if (lhook) call dr_hook(argument, 0, handles(depth))
  case ('start_in_file')
    depth = depth + 1
    if (lhook) call dr_hook(argument, 0, handles(depth), 'model.F90  ')
  case ('stop')
    if (lhook) call dr_hook('any name will do', 1, handles(depth))
    depth = depth - 1
  case ('stop_with_size')
    read (argument, *) amount
    if (lhook) call dr_hook('', 1, handles(depth), amount)
    depth = depth - 1
  case ('other_handles')
    if (lhook) call dr_hook(argument, 0, single)
    if (lhook) call dr_hook(argument, 1, single)
    if (lhook) call dr_hook(argument, 0, one_a_thread, 'other.F90', 0)
    if (lhook) call dr_hook(argument, 1, one_a_thread, 7)
  case ('lhook')
    print '(a,l1)', 'LHOOK ', lhook
  end select
end subroutine
