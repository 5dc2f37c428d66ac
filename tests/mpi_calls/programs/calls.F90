! The calls of common() in calls.cpp, through one of the three bindings.
#ifdef BINDING_f08
#define HANDLE(kind) type(kind)
#define ERROR
#define TAG_OF(status) status%MPI_TAG
#else
#define HANDLE(kind) integer
#define ERROR , error
#define TAG_OF(status) status(MPI_TAG)
#endif

program calls
#if defined(BINDING_f08)
  use mpi_f08
#elif defined(BINDING_module)
  use mpi
#endif
  implicit none
#ifdef BINDING_header
  include 'mpif.h'
#endif
#ifdef BINDING_f08
  type(MPI_Status) :: status
#else
  integer :: status(MPI_STATUS_SIZE)
#endif
  HANDLE(MPI_Request) :: requests(1)
  HANDLE(MPI_Win) :: window
  HANDLE(MPI_File) :: file
  integer :: error, rank, other, counts(0:1) = [2, 5], offsets(0:1) = [0, 10]
  integer, asynchronous :: out(100), in(100)

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank ERROR)
  other = 1 - rank
  out = rank + 1
  in = 0
  call MPI_Isend(out, 3, MPI_INTEGER, other, 7, MPI_COMM_WORLD, requests(1) ERROR)
  call MPI_Recv(in, 100, MPI_INTEGER, other, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE ERROR)
  call MPI_Wait(requests(1), MPI_STATUS_IGNORE ERROR)
  if (in(3) /= other + 1) error stop 'receive'
  call MPI_Sendrecv(out, 5, MPI_INTEGER, other, 8, in, 100, MPI_INTEGER, other, MPI_ANY_TAG, &
                    MPI_COMM_WORLD, status ERROR)
  if (TAG_OF(status) /= 8) error stop 'status'
  call MPI_Send(out, 9, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_WORLD ERROR)
  call MPI_Allreduce(MPI_IN_PLACE, out, 4, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD ERROR)
  if (out(4) /= 3) error stop 'in place'
  call MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, 6, MPI_INTEGER, MPI_COMM_WORLD ERROR)
  call MPI_Gatherv(out, counts(rank), MPI_INTEGER, in, counts, offsets, MPI_INTEGER, 0, &
                   MPI_COMM_WORLD ERROR)
  call MPI_Ibcast(out, 7, MPI_INTEGER, 0, MPI_COMM_WORLD, requests(1) ERROR)
  call MPI_Waitall(1, requests, MPI_STATUSES_IGNORE ERROR)
  call MPI_Barrier(MPI_COMM_WORLD ERROR)

  call MPI_Win_create(in, 400_MPI_ADDRESS_KIND, 4, MPI_INFO_NULL, MPI_COMM_WORLD, window ERROR)
  call MPI_Win_fence(0, window ERROR)
  call MPI_Put(out, 8, MPI_INTEGER, other, 0_MPI_ADDRESS_KIND, 8, MPI_INTEGER, window ERROR)
  call MPI_Win_fence(0, window ERROR)
  call MPI_Win_free(window ERROR)

  call MPI_File_open(MPI_COMM_SELF, merge('data0', 'data1', rank == 0), &
                     MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file ERROR)
  call MPI_File_write_at(file, 0_MPI_OFFSET_KIND, out, 10, MPI_INTEGER, MPI_STATUS_IGNORE ERROR)
  call MPI_File_read_at(file, 16_MPI_OFFSET_KIND, in, 100, MPI_INTEGER, MPI_STATUS_IGNORE ERROR)
  call MPI_File_close(file ERROR)
  call MPI_Finalize(error)
end program calls
