! A Fortran program written for GPTL, which prints its counts. It links with GPTL itself too.
program gptl_client
  use mpi
  implicit none
  integer, external :: gptlinitialize, gptlfinalize, gptlstart, gptlstop, gptlinit_handle, &
                       gptlstart_handle, gptlstop_handle, gptlget_count, gptlpr_summary_file
  integer :: error, rank, handle, step, calls

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call check(gptlinitialize())
  call check(gptlinit_handle('step', handle))
  call check(gptlstart('total'))
  do step = 1, 5
    call check(gptlstart_handle('step', handle))
    call check(gptlstop_handle('step', handle))
    call check(gptlstart('step'//char(0)))
    call check(gptlstop('step'))
  end do
  call check(gptlstop('total'))
  call check(gptlget_count('step', 0, calls))
  if (rank == 0) print '(a, i0)', 'step ', calls
  call check(gptlpr_summary_file(MPI_COMM_WORLD, 'summary'))
  call check(gptlfinalize())
  call MPI_Finalize(error)

contains

  subroutine check(status)
    integer, intent(in) :: status
    if (status /= 0) error stop 'a GPTL call failed'
  end subroutine check

end program gptl_client
