#include <mpi.h>
#include <timing/timing.hpp>

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  for (int step = 0; step < 7; ++step) {
    TIMING_SCOPE("solve");
  }
  MPI_Finalize();
}
