// A program written for GPTL, which prints its counts. It links with GPTL itself too.
#include <mpi.h>

#include <array>
#include <cstdio>

extern "C" {
int GPTLinitialize();
int GPTLfinalize();
int GPTLstart(const char* name);
int GPTLstop(const char* name);
int GPTLstart_handle(const char* name, int* handle);
int GPTLstop_handle(const char* name, int* handle);
int GPTLenable();
int GPTLdisable();
int GPTLreset();
int GPTLget_count(const char* name, int thread, int* count);
int GPTLget_nregions(int thread, int* regions);
int GPTLget_regionname(int thread, int region, char* name, int room);
int GPTLbarrier(MPI_Comm comm, const char* name);
int GPTLpr(int number);
int GPTLpr_summary(MPI_Comm comm);
}

namespace {

int count_of(const char* name) {
  int count = 0;
  return GPTLget_count(name, -1, &count) == 0 ? count : -1;
}

int recurse(int depth) {
  GPTLstart("recurse");
  const int ended_inside = depth > 1 ? recurse(depth - 1) : count_of("recurse");
  GPTLstop("recurse");
  return ended_inside;
}

}  // namespace

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  GPTLinitialize();
  GPTLstart("total");
  GPTLstop("total");
  GPTLreset();
  if (rank == 0) std::printf("reset %d, ", count_of("total"));

  GPTLstart("total");
  int handle = 0;
  for (int step = 0; step < 10 + rank; ++step) {
    GPTLstart_handle("step", &handle);
    GPTLstop_handle("step", &handle);
  }
  recurse(3);
  const int ended = recurse(4);
  GPTLdisable();
  GPTLstart("step");
  GPTLstop("step");
  GPTLenable();
  const int stray = GPTLstop("never");
  const int while_open = count_of("total");
  GPTLstop("total");

  int regions = 0;
  GPTLget_nregions(0, &regions);
  if (rank == 0) {
    std::printf("ended %d, stray %d, open %d, unknown %d\n", ended, stray, while_open,
                count_of("never"));
    for (int region = 0; region < regions; ++region) {
      std::array<char, 64> name{};
      GPTLget_regionname(0, region, name.data(), 63);
      std::printf("%s %d\n", name.data(), count_of(name.data()));
    }
  }
  GPTLbarrier(MPI_COMM_WORLD, "sync");
  GPTLpr(rank);
  GPTLpr_summary(MPI_COMM_WORLD);
  GPTLfinalize();
  MPI_Finalize();
}
