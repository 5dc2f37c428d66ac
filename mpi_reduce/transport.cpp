#include "mpi_reduce/transport.hpp"

#include <climits>
#include <utility>

namespace timing::mpi {

Transport::Transport(MPI_Comm comm) {
  PMPI_Comm_dup(comm, &comm_);
  PMPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
  PMPI_Comm_rank(comm_, &rank_);
  PMPI_Comm_size(comm_, &size_);
}

Transport::Transport(Transport&& other) noexcept
    : comm_(std::exchange(other.comm_, MPI_COMM_NULL)), rank_(other.rank_), size_(other.size_) {}

Transport::~Transport() {
  if (comm_ != MPI_COMM_NULL) PMPI_Comm_free(&comm_);
}

void Transport::send(int to, std::string_view bytes) const noexcept {
  const int count = bytes.size() > INT_MAX ? 0 : static_cast<int>(bytes.size());
  PMPI_Send(bytes.data(), count, MPI_BYTE, to, 0, comm_);
}

std::string Transport::receive(int from) const noexcept {
  MPI_Status status;
  int count = 0;
  if (PMPI_Probe(from, 0, comm_, &status) != MPI_SUCCESS) return {};
  PMPI_Get_count(&status, MPI_BYTE, &count);
  std::string bytes;
  try {
    bytes.resize(count);
  } catch (const std::exception&) {
    count = 0;  // The receive then fails, but takes the message and lets its sender go on.
  }
  if (PMPI_Recv(bytes.data(), count, MPI_BYTE, from, 0, comm_, &status) != MPI_SUCCESS) return {};
  return bytes;
}

void Transport::await(int from) const noexcept {
  PMPI_Recv(nullptr, 0, MPI_BYTE, from, 0, comm_, MPI_STATUS_IGNORE);
}

bool Transport::any(bool flag) const noexcept {
  int set = flag ? 1 : 0;
  PMPI_Allreduce(MPI_IN_PLACE, &set, 1, MPI_INT, MPI_MAX, comm_);
  return set != 0;
}

std::string Transport::broadcast(std::string bytes) const {
  int count = static_cast<int>(bytes.size());
  PMPI_Bcast(&count, 1, MPI_INT, 0, comm_);
  bytes.resize(count);
  if (count > 0) PMPI_Bcast(bytes.data(), count, MPI_BYTE, 0, comm_);
  return bytes;
}

}  // namespace timing::mpi
