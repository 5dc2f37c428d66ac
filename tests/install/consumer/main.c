#include <mpi.h>
#include <timing/timing.h>

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  for (int step = 0; step < 7; ++step) {
    timing_start("solve");
    timing_stop("solve");
  }
  MPI_Finalize();
  return 0;
}
