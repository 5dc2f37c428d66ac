! A small Dr.Hook client. Its argument is ok, segv, fpe, mismatch or open.
! Links to Open MPI, whose Fortran handle for the world communicator is 0.
module work
  use yomhook, only: lhook, dr_hook, jphook
  implicit none
  character(16) :: mode
contains
  subroutine spin(s)
    real(8), intent(in) :: s
    integer(8) :: a, b, r
    call system_clock(a, r)
    do
      call system_clock(b)
      if (b - a >= s*r) exit
    end do
  end subroutine
  subroutine leaf(n)
    integer, intent(in) :: n
    real(jphook) :: h
    real(8), volatile :: z
    integer, pointer, volatile :: p
    if (lhook) call dr_hook('WORK:LEAF', 0, h)
    call spin(0.01d0)
    if (mode == 'segv') then; p => null(); p = 1; end if
    if (mode == 'fpe') then; z = 0; z = 1/z; end if
    if (mode == 'mismatch') call dr_hook('OTHER', 1, h)
    if (lhook) call dr_hook('WORK:LEAF', 1, h, n)
  end subroutine
  recursive subroutine rec(n)
    integer, intent(in) :: n
    real(jphook) :: h
    if (lhook) call dr_hook('REC', 0, h)
    call spin(0.02d0)
    if (n > 1) call rec(n - 1)
    if (lhook) call dr_hook('REC', 1, h)
  end subroutine
  subroutine step(k)
    integer, intent(in) :: k
    real(jphook) :: h
    real(8), allocatable, volatile :: w(:)
    if (lhook) call dr_hook('STEP', 0, h)
    allocate (w(500000*k)); w = 1
    call leaf(1000*k)
    if (lhook) call dr_hook('STEP', 1, h)
  end subroutine
  subroutine par(t)
    integer, intent(in) :: t
    real(jphook) :: h
    if (lhook) call dr_hook('PAR', 0, h)
    call spin(0.03d0*(t + 1))
    call leaf(0)
    if (lhook) call dr_hook('PAR', 1, h, 'demo.F90')
  end subroutine
end module
program demo
  use work
  use omp_lib
  implicit none
  real(jphook) :: h, g
  integer :: i, e, me
  call get_command_argument(1, mode)
  call mpi_init(e)
  call mpi_comm_rank(0, me, e)
  if (lhook) call dr_hook('MAIN', 0, h)
  do i = 1, 3 + me
    call step(i)
  end do
  call rec(3)
  if (me == 1) then
    if (lhook) call dr_hook('ONLY_RANK1', 0, g)
    call spin(0.05d0)
    if (lhook) call dr_hook('ONLY_RANK1', 1, g)
  end if
  !$omp parallel
  call par(omp_get_thread_num())
  !$omp end parallel
  if (lhook .and. mode /= 'open') call dr_hook('MAIN', 1, h)
  call mpi_finalize(e)
end program
