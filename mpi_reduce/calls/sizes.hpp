// Rules for the bytes of a call. A rule is made before the call, and gives its number when it is
// called after it.
//
// No rule reads an argument that MPI_IN_PLACE, or not being the root, makes meaningless: it may be
// anything, and asking MPI about it would end the job.
#pragma once

#include <algorithm>

#include "mpi_reduce/calls/arguments.hpp"

namespace timing::mpi {

struct NoSize {};
inline NoSize no_size() { return {}; }

template <class Type>
std::int64_t bytes_of(std::int64_t count, Type type) {
  return count > 0 ? count * size_of(type) : 0;
}

auto elements(auto count, auto type) {
  return [=] { return bytes_of(number(count), type); };
}

auto message(auto count, auto type, auto peer) {
  return [=] { return number(peer) == MPI_PROC_NULL ? 0 : bytes_of(number(count), type); };
}

// The blocks that a collective call has.

auto members(auto comm) {
  return [=] { return Blocks{count_members(communicator(comm))}; };
}
auto peers(auto comm) {
  return [=] { return Blocks{count_peers(communicator(comm))}; };
}
auto neighbours(auto comm) {
  return [=] { return find_neighbours(communicator(comm)); };
}

/// Blocks of one count and type.
auto equal(auto count, auto type, auto blocks) {
  return [=] { return bytes_of(number(count) * blocks().present(), type); };
}

/// Blocks with a count each.
auto varied(auto counts, auto type, auto blocks) {
  return [=] {
    std::int64_t count = 0;
    const Blocks all = blocks();
    for (int block = 0; block < all.count; ++block) {
      if (all.has(block)) count += number(element(counts, block));
    }
    return bytes_of(count, type);
  };
}

/// Blocks with a count and a type each.
auto typed(auto counts, auto types, auto blocks) {
  return [=] {
    std::int64_t bytes = 0;
    const Blocks all = blocks();
    for (int block = 0; block < all.count; ++block) {
      if (all.has(block)) bytes += bytes_of(number(element(counts, block)), element(types, block));
    }
    return bytes;
  };
}

auto rooted(auto root, auto comm, auto at_root, auto at_leaf) {
  return [=]() -> std::int64_t {
    const Part part = part_in(communicator(comm), number(root));
    if (part == Part::none) return 0;
    return part == Part::root ? at_root() : at_leaf();
  };
}

/// What arrived, by the call's status. If the caller ignores that, the call gets one of ours.
template <class Status>
class Received {
 public:
  explicit Received(Status*& status) {
    if (is_ignored(status)) status = own_.data();
    status_ = status;
  }
  Received(const Received&) = delete;
  Received& operator=(const Received&) = delete;
  ~Received() = default;

  std::int64_t operator()() const { return std::max<std::int64_t>(0, bytes_in(status_)); }

 private:
  /// A Fortran status is an array of integers.
  static constexpr std::size_t parts =
      std::is_same_v<Status, Fortran> ? sizeof(MPI_Status) / sizeof(MPI_Fint) : 1;

  std::array<Status, parts> own_{};
  const Status* status_;
};

/// What was sent, and what arrived.
template <class Sent, class Status>
struct Exchanged {
  Exchanged(Sent rule, Status*& status) : sent(rule), received(status) {}
  std::int64_t operator()() const { return sent() + received(); }

  Sent sent;
  Received<Status> received;
};

/// A read may end early. One of no bytes may leave its status as it was.
template <class Asked, class Status>
struct Read {
  Read(Asked rule, Status*& status) : asked(rule), received(status) {}
  std::int64_t operator()() const { return std::min(asked(), received()); }

  Asked asked;
  Received<Status> received;
};

}  // namespace timing::mpi
