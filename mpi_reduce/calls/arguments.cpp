#include "mpi_reduce/calls/arguments.hpp"

#include <algorithm>

namespace timing::mpi {
namespace {

bool is_inter(MPI_Comm comm) {
  int inter = 0;
  PMPI_Comm_test_inter(comm, &inter);
  return inter != 0;
}

int own_rank(MPI_Comm comm) {
  int rank = 0;
  PMPI_Comm_rank(comm, &rank);
  return rank;
}

bool is_predefined(MPI_Datatype type) {
  int combiner = MPI_UNDEFINED;
#if MPI_VERSION >= 4
  // The older call fails on a type that was made with large counts.
  std::array<MPI_Count, 4> counts{};
  PMPI_Type_get_envelope_c(type, counts.data(), &counts[1], &counts[2], &counts[3], &combiner);
#else
  int integers = 0;
  int addresses = 0;
  int types = 0;
  PMPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
#endif
  return combiner == MPI_COMBINER_NAMED;
}

Blocks grid_neighbours(MPI_Comm comm) {
  int dimensions = 0;
  PMPI_Cartdim_get(comm, &dimensions);
  Blocks blocks{2 * dimensions};
  for (int dimension = 0; dimension < std::min(dimensions, 32); ++dimension) {
    int below = 0;
    int above = 0;
    PMPI_Cart_shift(comm, dimension, 1, &below, &above);
    if (below == MPI_PROC_NULL) blocks.absent |= std::uint64_t{1} << 2 * dimension;
    if (above == MPI_PROC_NULL) blocks.absent |= std::uint64_t{2} << 2 * dimension;
  }
  return blocks;
}

}  // namespace

std::int64_t TypeSizes::ask(std::atomic<std::uint64_t>& slot, std::uint64_t handle,
                            MPI_Datatype type) {
  if (type == MPI_DATATYPE_NULL) return 0;
  MPI_Count size = 0;
  PMPI_Type_size_x(type, &size);
  size = std::max<MPI_Count>(size, 0);
  if (slot.load(std::memory_order_relaxed) >> size_bits != handle) {
    const auto bytes = static_cast<std::uint64_t>(size);
    const bool keep = bytes <= size_mask && is_predefined(type);
    slot.store(handle << size_bits | (keep ? bytes : 0), std::memory_order_relaxed);
  }
  return size;
}

int count_members(MPI_Comm comm) {
  int size = 0;
  PMPI_Comm_size(comm, &size);
  return size;
}

int count_peers(MPI_Comm comm) {
  if (!is_inter(comm)) return count_members(comm);
  int size = 0;
  PMPI_Comm_remote_size(comm, &size);
  return size;
}

Blocks find_neighbours(MPI_Comm comm) {
  int topology = MPI_UNDEFINED;
  PMPI_Topo_test(comm, &topology);
  if (topology == MPI_CART) return grid_neighbours(comm);
  int count = 0;
  if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors_count(comm, own_rank(comm), &count);
  } else if (topology == MPI_DIST_GRAPH) {
    int destinations = 0;
    int weighted = 0;
    PMPI_Dist_graph_neighbors_count(comm, &count, &destinations, &weighted);
  }
  return {count};
}

Part part_in(MPI_Comm comm, std::int64_t root) {
  if (root == MPI_PROC_NULL) return Part::none;
  if (root == MPI_ROOT) return Part::root;
  return root == own_rank(comm) && !is_inter(comm) ? Part::root : Part::leaf;
}

}  // namespace timing::mpi
