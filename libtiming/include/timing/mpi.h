/* Control over the reduction. A program that wants one result for MPI_COMM_WORLD at MPI_Finalize
 * needs none of this: linking libtiming_mpi is enough.
 *
 *   timing_mpi_attach(ocean_comm);               // a result for the ocean ranks alone
 *   timing_mpi_write(comm, "after-setup.h5");    // a result now
 */
#ifndef TIMING_MPI_H
#define TIMING_MPI_H

#include <mpi.h>
#include <timing/timing.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Collective. At MPI_Finalize these ranks write a result of their own. A rank that attaches several
 * communicators reports on the largest. The communicator may be freed afterwards. */
TIMING_API void timing_mpi_attach(MPI_Comm comm) TIMING_NOEXCEPT;

/* Collective. Writes a result now, and the timers keep running. Rank 0's path counts; with NULL or
 * "" a new name is chosen. Outside MPI_Init and MPI_Finalize it writes this rank's data alone. */
TIMING_API void timing_mpi_write(MPI_Comm comm, const char* path) TIMING_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#ifdef TIMING_DISABLE
#define timing_mpi_attach(comm) ((void)(comm))
#define timing_mpi_write(comm, path) ((void)(comm), (void)sizeof(path))
#endif

#endif
