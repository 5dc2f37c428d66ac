! Two products of block matrices. With -DHOOKS, DBCSR times them through libtiming_dbcsr.
program multiply
  use dbcsr_api
#ifdef HOOKS
  use timing_dbcsr, only: timeset_hook, timestop_hook, abort_hook, warn_hook
#endif
  implicit none
  include 'mpif.h'
  integer, parameter :: blocks = 30, edge = 20
  integer :: error, ranks, grid, dims(2), row, column, rank, owner
  integer, pointer :: sizes(:), row_owners(:), column_owners(:)
  type(dbcsr_distribution_type) :: distribution
  type(dbcsr_type) :: a, c
  real(8) :: values(edge, edge)

  call mpi_init_thread(mpi_thread_funneled, rank, error)
  call mpi_comm_size(mpi_comm_world, ranks, error)
  dims = 0
  call mpi_dims_create(ranks, 2, dims, error)
  call mpi_cart_create(mpi_comm_world, 2, dims, [.true., .true.], .false., grid, error)
  call mpi_comm_rank(grid, rank, error)
#ifdef HOOKS
  call dbcsr_init_lib(mpi_comm_world, timeset_hook, timestop_hook, abort_hook, warn_hook)
#else
  call dbcsr_init_lib(mpi_comm_world)
#endif

  allocate (sizes(blocks), row_owners(blocks), column_owners(blocks))
  sizes = edge
  row_owners = [(mod(row, dims(1)), row=1, blocks)]
  column_owners = [(mod(column, dims(2)), column=1, blocks)]
  call dbcsr_distribution_new(distribution, group=grid, row_dist=row_owners, col_dist=column_owners)
  call dbcsr_create(a, 'a', distribution, dbcsr_type_no_symmetry, sizes, sizes)
  call dbcsr_create(c, 'c', distribution, dbcsr_type_no_symmetry, sizes, sizes)
  values = 1
  do row = 1, blocks
    do column = 1, blocks
      call dbcsr_get_stored_coordinates(a, row, column, owner)
      if (owner == rank) call dbcsr_put_block(a, row, column, values)
    end do
  end do
  call dbcsr_finalize(a)
  call dbcsr_finalize(c)
  call dbcsr_multiply('N', 'N', 1d0, a, a, 0d0, c)
  call dbcsr_multiply('N', 'T', 1d0, a, a, 1d0, c)
  call dbcsr_release(a)
  call dbcsr_release(c)
  call dbcsr_distribution_release(distribution)
  call dbcsr_print_statistics(.true.)
  call dbcsr_finalize_lib()
  call mpi_finalize(error)
end program
