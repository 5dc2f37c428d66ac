// Messages of bytes on a private communicator. Nothing here throws: what cannot be sent or received
// arrives empty, so that a rank that fails still takes its part. The library calls only PMPI, so no
// tool counts its traffic.
#pragma once

#include <mpi.h>

#include <string>
#include <string_view>

namespace timing::mpi {

class Transport {
 public:
  /// Collective: duplicates the communicator.
  explicit Transport(MPI_Comm comm);
  Transport(Transport&& other) noexcept;
  Transport& operator=(Transport&&) = delete;
  /// Collective, and only while MPI is running.
  ~Transport();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void send(int to, std::string_view bytes) const noexcept;
  std::string receive(int from) const noexcept;
  /// Takes an empty message.
  void await(int from) const noexcept;
  void barrier() const noexcept { PMPI_Barrier(comm_); }
  /// Collective: whether the flag is set on any rank.
  bool any(bool flag) const noexcept;
  /// Collective: rank 0's bytes, of which there must be few.
  std::string broadcast(std::string bytes) const;

 private:
  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace timing::mpi
