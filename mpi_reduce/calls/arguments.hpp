// Reads the arguments of a call, the same way whether it came from C or from Fortran.
#pragma once

#include <mpi.h>

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace timing::mpi {

/// Fortran passes every argument by address. A handle of mpi_f08 is one integer too.
struct Fortran {
  MPI_Fint value;
};

inline std::int64_t number(std::int64_t value) { return value; }
inline std::int64_t number(const Fortran* argument) { return argument->value; }

inline MPI_Comm communicator(MPI_Comm comm) { return comm; }
inline MPI_Comm communicator(const Fortran* argument) { return PMPI_Comm_f2c(argument->value); }

template <class Value>
Value element(const Value* array, int index) {
  return array[index];
}
inline const Fortran* element(const Fortran* array, int index) { return array + index; }

/// The sizes of predefined datatypes, which never change, since asking MPI costs as much as reading
/// the clock. The handle of a derived one may be reused, so MPI is asked each time.
class TypeSizes {
 public:
  template <class Convert>
  std::int64_t find(std::uint64_t handle, Convert to_type) {
    std::atomic<std::uint64_t>& slot = slots_[(handle * 0x9E3779B97F4A7C15U) >> 56U];
    const std::uint64_t entry = slot.load(std::memory_order_relaxed);
    const std::uint64_t size = entry & size_mask;
    if (entry >> size_bits == handle && size != 0) [[likely]]
      return static_cast<std::int64_t>(size);
    return ask(slot, handle, to_type());
  }

 private:
  static constexpr unsigned size_bits = 8;
  static constexpr std::uint64_t size_mask = (1U << size_bits) - 1;
  static std::int64_t ask(std::atomic<std::uint64_t>& slot, std::uint64_t handle,
                          MPI_Datatype type);

  /// A handle and its size in one word. The size of a derived type is 0 here.
  std::array<std::atomic<std::uint64_t>, 256> slots_{};
};

inline constinit TypeSizes c_type_sizes;
inline constinit TypeSizes fortran_type_sizes;

inline std::uint64_t bits_of(int handle) { return static_cast<std::uint32_t>(handle); }
inline std::uint64_t bits_of(const void* handle) {
  return reinterpret_cast<std::uintptr_t>(handle);
}

inline std::int64_t size_of(MPI_Datatype type) {
  return c_type_sizes.find(bits_of(type), [=] { return type; });
}
inline std::int64_t size_of(const Fortran* type) {
  return fortran_type_sizes.find(bits_of(type->value), [=] { return PMPI_Type_f2c(type->value); });
}

inline bool is_ignored(const MPI_Status* status) { return status == MPI_STATUS_IGNORE; }
inline bool is_ignored(const Fortran* status) {
  const void* address = status;
#ifdef MPICH_VERSION
  if (address == MPI_F08_STATUS_IGNORE) return true;
#endif
  return address == MPI_F_STATUS_IGNORE;
}

/// The bytes that a status tells of. MPI_Get_count costs more than the rest of a wrapper, and these
/// fields are part of each library's binary interface.
inline std::int64_t bytes_in(const MPI_Status* status) {
#if defined(OPEN_MPI)
  return static_cast<std::int64_t>(status->_ucount);
#elif defined(MPICH_VERSION)
  return static_cast<std::int64_t>(bits_of(status->count_hi_and_cancelled) >> 1U << 32U |
                                   bits_of(status->count_lo));
#else
  MPI_Count bytes = 0;
  PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
  return bytes;
#endif
}

inline std::int64_t bytes_in(const Fortran* status) {
  MPI_Status converted;
#if defined(OPEN_MPI) || defined(MPICH_VERSION)
  std::memcpy(&converted, status, sizeof converted);
#else
  PMPI_Status_f2c(&status->value, &converted);
#endif
  return bytes_in(&converted);
}

/// The blocks of a collective call's buffer.
struct Blocks {
  int count = 0;
  std::uint64_t absent = 0;  ///< A bit for each that lies beyond the edge of a grid.

  bool has(int block) const { return block >= 64 || (absent >> block & 1U) == 0; }
  int present() const { return count - std::popcount(absent); }
};

/// The ranks of the caller's own group.
int count_members(MPI_Comm comm);
/// The ranks that a collective call exchanges with: on an intercommunicator, the other group.
int count_peers(MPI_Comm comm);
/// What a neighbourhood collective receives.
Blocks find_neighbours(MPI_Comm comm);

enum class Part : std::uint8_t { root, leaf, none };
/// What the caller is in a gather or a scatter.
Part part_in(MPI_Comm comm, std::int64_t root);

}  // namespace timing::mpi
