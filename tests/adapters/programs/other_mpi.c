/* As much of an MPI library as is needed to be another than libtiming's. */
#include <stddef.h>

static int initialized;

int PMPI_Init(int* count, char*** arguments) {
  (void)count;
  (void)arguments;
  initialized = 1;
  return 0;
}

int MPI_Init(int* count, char*** arguments) { return PMPI_Init(count, arguments); }
int MPI_Finalize(void) { return initialized ? 0 : 1; }
