// MPI calls of known sizes, on 2 ranks. It checks what they give. The argument picks the case.
#include <dlfcn.h>
#include <mpi.h>
#include <timing/mpi.h>
#include <timing/timing.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

#define EXPECT(condition) ((condition) ? void() : (std::puts(#condition), std::abort()))

namespace {

int rank = 0;
int other = 0;
std::array<int, 100> out{};
std::array<int, 100> in{};

/// The same as calls.F90.
void common() {
  out.fill(rank + 1);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Status status;
  MPI_Isend(out.data(), 3, MPI_INT, other, 7, MPI_COMM_WORLD, &request);
  MPI_Recv(in.data(), 100, MPI_INT, other, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT(in[2] == other + 1);
  MPI_Sendrecv(out.data(), 5, MPI_INT, other, 8, in.data(), 100, MPI_INT, other, MPI_ANY_TAG,
               MPI_COMM_WORLD, &status);
  EXPECT(status.MPI_TAG == 8);
  MPI_Send(out.data(), 9, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, out.data(), 4, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  EXPECT(out[3] == 3);
  MPI_Allgather(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, in.data(), 6, MPI_INT, MPI_COMM_WORLD);
  const std::array counts{2, 5};
  const std::array offsets{0, 10};
  MPI_Gatherv(out.data(), counts[rank], MPI_INT, in.data(), counts.data(), offsets.data(),
              rank == 0 ? MPI_INT : MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
  MPI_Ibcast(out.data(), 7, MPI_INT, 0, MPI_COMM_WORLD, &request);
  MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_Win window = MPI_WIN_NULL;
  MPI_Win_create(in.data(), 400, 4, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(out.data(), 8, MPI_INT, other, 0, 8, MPI_INT, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);

  MPI_File file = MPI_FILE_NULL;
  MPI_File_open(MPI_COMM_SELF, rank == 0 ? "data0" : "data1", MPI_MODE_CREATE | MPI_MODE_RDWR,
                MPI_INFO_NULL, &file);
  MPI_File_write_at(file, 0, out.data(), 10, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_read_at(file, 16, in.data(), 100, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

void shapes() {
  // MPI gives the second type the handle of the first.
  for (const int length : {2, 11}) {
    MPI_Datatype block = MPI_DATATYPE_NULL;
    MPI_Type_contiguous(length, MPI_INT, &block);
    MPI_Type_commit(&block);
    MPI_Bcast(out.data(), 1, block, 0, MPI_COMM_WORLD);
    MPI_Type_free(&block);
  }
  const std::array ones{1, 1};
  const std::array offsets{0, 8};
  const std::array<MPI_Datatype, 2> types{rank == 0 ? MPI_CHAR : MPI_DOUBLE,
                                          rank == 0 ? MPI_DOUBLE : MPI_SHORT};
  MPI_Alltoallw(out.data(), ones.data(), offsets.data(), types.data(), in.data(), ones.data(),
                offsets.data(), types.data(), MPI_COMM_WORLD);
  MPI_Scatter(out.data(), 3, rank == 1 ? MPI_INT : MPI_DATATYPE_NULL,
              rank == 1 ? MPI_IN_PLACE : in.data(), 3, rank == 1 ? MPI_DATATYPE_NULL : MPI_INT, 1,
              MPI_COMM_WORLD);

  MPI_Comm comm = MPI_COMM_NULL;
  const int ranks = 2;
  const int periodic = 1;
  MPI_Cart_create(MPI_COMM_WORLD, 1, &ranks, &periodic, 0, &comm);
  MPI_Neighbor_allgather(out.data(), 5, MPI_INT, in.data(), 5, MPI_INT, comm);
  MPI_Comm_free(&comm);
  // On a line, rank 0 has only a neighbour above and rank 1 only one below.
  const int bounded = 0;
  const std::array lengths{3, 3};
  const std::array<MPI_Aint, 2> places{0, 64};
  const std::array<MPI_Datatype, 2> doubles{MPI_DOUBLE, MPI_DOUBLE};
  const std::array own_lengths{rank == 0 ? 7 : 1, rank == 0 ? 2 : 7};
  MPI_Cart_create(MPI_COMM_WORLD, 1, &ranks, &bounded, 0, &comm);
  MPI_Neighbor_alltoall(out.data(), 5, MPI_INT, in.data(), 5, MPI_INT, comm);
  MPI_Neighbor_allgatherv(out.data(), rank + 1, MPI_INT, in.data(), own_lengths.data(),
                          offsets.data(), MPI_INT, comm);
  MPI_Neighbor_alltoallw(out.data(), lengths.data(), places.data(), doubles.data(), in.data(),
                         lengths.data(), places.data(), doubles.data(), comm);
  MPI_Comm_free(&comm);
  MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, other, 0, &comm);
  MPI_Gather(out.data(), 7, rank == 0 ? MPI_DATATYPE_NULL : MPI_INT, in.data(), 7,
             rank == 0 ? MPI_INT : MPI_DATATYPE_NULL, rank == 0 ? MPI_ROOT : 0, comm);
  MPI_Comm_free(&comm);

  timing_mpi_write(MPI_COMM_WORLD, "early.h5");
  TIMING_SCOPE("MPI_Barrier");
  MPI_Barrier(MPI_COMM_WORLD);
}

int handled = 0;
void handle(MPI_Comm* /*comm*/, int* /*error*/, ...) { ++handled; }

void errors() {
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  MPI_Comm_create_errhandler(handle, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Errhandler_free(&handler);
  // After a program's own handler MPICH 5 returns success, so only the handler's calls are checked.
  MPI_Ssend(out.data(), 1, MPI_DATATYPE_NULL, other, 0, MPI_COMM_WORLD);
  EXPECT(handled == 1);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  int kind = 0;
  MPI_Error_class(MPI_Send(out.data(), 1, MPI_DATATYPE_NULL, other, 0, MPI_COMM_WORLD), &kind);
  EXPECT(kind == MPI_ERR_TYPE);
  MPI_Error_class(MPI_Send(out.data(), 1, MPI_INT, 99, 0, MPI_COMM_WORLD), &kind);
  EXPECT(kind == MPI_ERR_RANK);
  MPI_Barrier(MPI_COMM_WORLD);
}

void threads() {
  const auto exchange = [](int tag) {
    TIMING_SCOPE("thread");
    for (int round = 0; round < 20; ++round) {
      int value = tag + rank;
      MPI_Sendrecv_replace(&value, 1, MPI_INT, other, tag, other, tag, MPI_COMM_WORLD,
                           MPI_STATUS_IGNORE);
      EXPECT(value == tag + other);
    }
  };
  std::vector<std::jthread> all;
  all.reserve(4);
  for (int tag = 0; tag < 4; ++tag) all.emplace_back(exchange, tag);
}

void plug_in(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  EXPECT(library != nullptr);
  reinterpret_cast<void (*)()>(dlsym(library, "meet_twice"))();
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view which = count > 1 ? arguments[1] : "common";
  const int wanted = which == "threads" ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
  int provided = 0;
  MPI_Init_thread(&count, &arguments, wanted, &provided);
  EXPECT(provided >= wanted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  other = 1 - rank;
  if (which == "common") common();
  if (which == "shapes") shapes();
  if (which == "errors") errors();
  if (which == "threads") threads();
  if (which == "plug_in") plug_in(arguments[2]);
  MPI_Finalize();
}
