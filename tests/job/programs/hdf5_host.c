/* Writes a file with an HDF5 of its own, and closes that library before the result is written. */
#include <hdf5.h>
#include <timing/mpi.h>

int main(int count, char** arguments) {
  int provided = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &provided);
  const timing_id io = timing_register("io");
  timing_start_id(io);
  const hid_t file = H5Fcreate("own.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  const int failed = file < 0 || H5Fclose(file) < 0 || H5close() < 0;
  timing_stop_id(io);
  MPI_Finalize();
  return failed;
}
