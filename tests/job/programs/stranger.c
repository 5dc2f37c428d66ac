/* An MPI program without libtiming. It fails if its wildcard receive gets anything but a greeting.
 */
#include <mpi.h>

int main(int count, char** arguments) {
  MPI_Status status;
  char byte = 0;
  MPI_Init(&count, &arguments);
  MPI_Recv(&byte, 1, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  MPI_Finalize();
  return status.MPI_TAG == 5 ? 0 : 9;
}
