// An invitation goes down a binary tree whose root is the last rank, answers come up, and the
// verdict goes down: 3 log2(P) messages deep, and at most seven for any rank.
//
// An invitation to a program without libtiming could end up in one of its wildcard receives. So a
// small job first holds a roll call through the name service, and invites only those who answer.
// For a large one that would be too slow. There the last rank invites only if it runs the first
// program, which, as launchers number each program's ranks in turn, means that all ranks do.
#include "mpi_reduce/handshake.hpp"

#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "libtiming/record/settings.hpp"
#include "libtiming/sources/clock.hpp"
#include "output/launcher.hpp"

namespace timing::mpi {
namespace {

constexpr int most_ranks_for_roll_call = 512;

int world_attribute(int key, int otherwise) {
  int* value = nullptr;
  int found = 0;
  PMPI_Comm_get_attr(MPI_COMM_WORLD, key, &value, &found);
  return found != 0 ? *value : otherwise;
}

/// The name service reports an unknown name as an error, which would abort the job.
class ErrorsReturn {
 public:
  explicit ErrorsReturn(MPI_Comm comm) : comm_(comm) {
    PMPI_Comm_get_errhandler(comm_, &before_);
    PMPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
  }
  ErrorsReturn(const ErrorsReturn&) = delete;
  ErrorsReturn& operator=(const ErrorsReturn&) = delete;
  ~ErrorsReturn() {
    PMPI_Comm_set_errhandler(comm_, before_);
    PMPI_Errhandler_free(&before_);
  }

 private:
  MPI_Comm comm_;
  MPI_Errhandler before_{};
};

class Handshake {
 public:
  Handshake(int rank, int size)
      : size_(size),
        position_(size - 1 - rank),
        roll_call_(record::text_setting("TIMING_ROLL_CALL").empty()
                       ? size <= most_ranks_for_roll_call && output::launcher().has_name_service
                       : record::flag_setting("TIMING_ROLL_CALL")),
        patience_seconds_(record::number_setting("TIMING_START_SECONDS")
                              .value_or(roll_call_ ? 4 + 0.1 * size : 30)) {}

  bool run() const {
    if (!roll_call_ && runs_several_programs()) return false;
    const int parent = (position_ - 1) / 2;
    if (position_ > 0 && !await_invitation(parent)) return false;

    bool everyone = true;
    std::vector<int> invited;
    for (int child = 2 * position_ + 1; child < std::min(2 * position_ + 3, size_); ++child) {
      // Half the patience, so that no invitation goes to a rank that has given up.
      if (roll_call_ && !wait_until(0.5, [&] { return has_published(child); })) {
        everyone = false;
        continue;
      }
      send(child, true);
      invited.push_back(child);
    }
    for (const int child : invited) {
      everyone = wait_until(2, [&] { return has_sent(child); }) && receive(child) && everyone;
    }
    if (position_ > 0) {
      // The parent is known to be here, and it answers all whom it has invited.
      send(parent, everyone);
      while (!has_sent(parent)) usleep(100);
      everyone = receive(parent);
    }
    for (const int child : invited) send(child, everyone);
    return everyone;
  }

 private:
  static bool runs_several_programs() {
    return world_attribute(MPI_APPNUM, 0) > 0 || record::number_setting("OMPI_NUM_APP_CTX") > 1;
  }

  bool await_invitation(int parent) const {
    const std::string name = service(position_);
    const char* port = "here";
    if (roll_call_) PMPI_Publish_name(name.c_str(), MPI_INFO_NULL, port);
    const bool invited = wait_until(1, [&] { return has_sent(parent); });
    if (roll_call_) PMPI_Unpublish_name(name.c_str(), MPI_INFO_NULL, port);
    return (invited || has_sent(parent)) && receive(parent);
  }

  /// Gives up at a multiple of the patience after the start. It sleeps, as ranks may share cores.
  template <class Condition>
  bool wait_until(double patiences, Condition holds) const {
    for (useconds_t pause = 20; !holds(); pause = std::min(pause + pause / 4, 20'000U)) {
      const double waited = static_cast<double>(clock::monotonic_ns() - started_ns_) / 1e9;
      if (waited > patiences * patience_seconds_) return holds();
      usleep(pause);
    }
    return true;
  }

  static std::string service(int position) {
    return fmt::format("libtiming-{}-{}", output::launcher().job, position);
  }

  static bool has_published(int position) {
    std::array<char, MPI_MAX_PORT_NAME> port{};
    return PMPI_Lookup_name(service(position).c_str(), MPI_INFO_NULL, port.data()) == MPI_SUCCESS;
  }

  int rank_at(int position) const { return size_ - 1 - position; }

  bool has_sent(int position) const {
    int arrived = 0;
    PMPI_Iprobe(rank_at(position), tag_, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
    return arrived != 0;
  }

  void send(int position, bool yes) const {
    const char byte = yes ? 1 : 0;
    PMPI_Send(&byte, 1, MPI_BYTE, rank_at(position), tag_, MPI_COMM_WORLD);
  }

  bool receive(int position) const {
    char byte = 0;
    PMPI_Recv(&byte, 1, MPI_BYTE, rank_at(position), tag_, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return byte != 0;
  }

  int size_;
  int position_;  ///< In the tree; 0 is the root.
  bool roll_call_;
  double patience_seconds_;
  int tag_ = world_attribute(MPI_TAG_UB, 32767) - 1729;
  std::int64_t started_ns_ = clock::monotonic_ns();
  ErrorsReturn world_{MPI_COMM_WORLD};
  ErrorsReturn self_{MPI_COMM_SELF};
};

}  // namespace

bool all_ranks_take_part() {
  int rank = 0;
  int size = 1;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &size);
  return size == 1 || Handshake(rank, size).run();
}

}  // namespace timing::mpi
