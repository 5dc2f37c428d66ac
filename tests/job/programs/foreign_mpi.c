/* Three parts: an MPI that is never our kind, its Fortran binding, and a program that names only
 * the binding. */
#pragma GCC visibility push(default)
void foreign_start(void);
void mpi_init_(int* error);
void mpi_finalize_(int* error);

#if defined(AS_mpi)
void foreign_start(void) {}

int PMPI_Get_library_version(char* version, int* length) {
  const char* name = "Open MPI or MPICH";
  for (*length = 0; name[*length] != 0; ++*length) version[*length] = name[*length];
  return 0;
}
#elif defined(AS_binding)
void mpi_init_(int* error) {
  foreign_start();
  *error = 0;
}

void mpi_finalize_(int* error) { *error = 0; }
#else
int main(void) {
  int error = 0;
  mpi_init_(&error);
  mpi_finalize_(&error);
  return error;
}
#endif
#pragma GCC visibility pop
