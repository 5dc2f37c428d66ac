/* A program with a copy of libtiming of its own. */
#include <timing/mpi.h>

int main(int count, char** words) {
  MPI_Init(&count, &words);
  timing_start("own_region");
  timing_stop("own_region");
  return MPI_Finalize();
}
