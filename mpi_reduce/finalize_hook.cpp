#include "mpi_reduce/finalize_hook.hpp"

#include <fmt/format.h>

#include <atomic>
#include <list>
#include <mutex>
#include <utility>

#include "libtiming/record/capture.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/sources.hpp"
#include "mpi_reduce/guard.hpp"
#include "mpi_reduce/handshake.hpp"
#include "mpi_reduce/library.hpp"
#include "mpi_reduce/reduce.hpp"
#include "output/ending.hpp"
#include "output/launcher.hpp"
#include "output/snapshots.hpp"

namespace timing::mpi {
namespace {

/// Ranks that reduce together at MPI_Finalize.
struct Group {
  Transport ranks;
  output::Destination destination;
};

struct Hook {
  std::mutex mutex;
  bool hooked = false;
  /// In the order in which they were made, which their ranks agree on.
  std::list<Group> attached;
  std::optional<Group> world;
  const Group* home = nullptr;  ///< The group in whose result this rank's timings go.
  const char* why_no_world = output::init_not_seen;
  std::atomic<bool> saw_init = false;
  std::atomic<clock::Ticks> initialized_at = 0;
};

Hook& hook() {
  static Hook& instance = *new Hook;
  return instance;
}

record::Place place_in(MPI_Comm comm) {
  record::Place place;
  PMPI_Comm_rank(comm, &place.rank);
  PMPI_Comm_size(comm, &place.ranks);
  return place;
}

void describe_mpi() {
  record::set_place(place_in(MPI_COMM_WORLD));
  record::set_metadata(key::mpi_library, library_version());
}

/// Nothing if timing is switched off on this rank, or its data cannot be read.
std::optional<RankProfile> capture() {
  std::optional<RankProfile> own;
  if (!record::disabled()) guarded([&] { own = record::capture(record::Purpose::result); });
  return own;
}

int finalize(MPI_Comm /*self*/, int /*key*/, void* /*value*/, void* /*state*/) {
  Hook& state = hook();
  const std::lock_guard lock(state.mutex);
  if (state.home == nullptr) {
    output::end_without_reduction(state.why_no_world);
    return MPI_SUCCESS;
  }
  record::finish_sources(output::launcher().job);
  std::optional<RankProfile> own = capture();
  if (own) own->place(state.home->ranks.rank(), state.home->ranks.size());
  const std::optional<RankProfile> none;
  const auto reduce = [&](const Group& group) {
    guarded([&] {
      reduce_and_write(group.ranks, &group == state.home ? own : none, group.destination,
                       output::Occasion::end);
    });
  };
  for (const Group& group : state.attached) reduce(group);
  if (state.world) reduce(*state.world);
  output::mark_delivered();
  state.attached.clear();
  state.world.reset();
  state.home = nullptr;
  return MPI_SUCCESS;
}

/// MPI_Finalize first deletes the attributes of MPI_COMM_SELF, in every language binding.
void hook_finalize(Hook& state) {
  if (std::exchange(state.hooked, true)) return;
  describe_mpi();
  int key = MPI_KEYVAL_INVALID;
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, finalize, &key, nullptr);
  PMPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
  PMPI_Comm_free_keyval(&key);
}

/// Collective. `tag` tells the group's run from others that its rank 0 leads.
Group make_group(MPI_Comm comm, const char* tag) {
  Transport ranks(comm);
  output::Destination destination = output::own_destination();
  // Other ranks, or the job that spawned these, may have been given the same path.
  MPI_Comm parent = MPI_COMM_NULL;
  PMPI_Comm_get_parent(&parent);
  if (ranks.size() < record::place().ranks || parent != MPI_COMM_NULL) {
    destination.existing = Existing::keep;
  }
  destination.path = ranks.broadcast(destination.path);
  destination.run = ranks.broadcast(destination.run + tag);
  return {std::move(ranks), std::move(destination)};
}

void move_in(Hook& state, const Group& group) {
  state.home = &group;
  output::join({group.destination, {group.ranks.rank(), group.ranks.size()}});
}

bool is_usable(MPI_Comm comm, const char* call) {
  if (comm == MPI_COMM_NULL) return false;
  int is_inter = 0;
  PMPI_Comm_test_inter(comm, &is_inter);
  if (is_inter != 0 && place_in(comm).rank == 0) {
    record::say(fmt::format("{} does not take an intercommunicator", call));
  }
  return is_inter == 0;
}

void write_local(const char* path) {
  std::optional<RankProfile> own = capture();
  if (!own) return;
  own->problems.push_back({.kind = problem::local_only, .first_rank = own->info().rank});
  // All ranks may have the same path, and the job's whole result may be there too.
  output::Destination destination = output::given_destination(path);
  destination.existing = Existing::keep;
  if (own->info().rank > 0) {
    destination.path.replace_extension(
        fmt::format("rank{}{}", own->info().rank, destination.path.extension().string()));
  }
  output::write_alone(*own, destination, output::Occasion::request);
}

/// Runs before libtiming's own, which knows less of the cause and leaves out ranks with no region.
[[gnu::destructor]] void end_at_exit() {
  int initialized = 0;
  PMPI_Initialized(&initialized);
  if (initialized == 0) return;
  if (!is_our_kind_of_mpi()) hook().why_no_world = "libtiming_mpi was built for another MPI";
  output::end_without_reduction(is_running() ? "a rank ended without MPI_Finalize"
                                             : hook().why_no_world);
}

}  // namespace

bool is_running() {
  int initialized = 0;
  int finalized = 0;
  PMPI_Initialized(&initialized);
  PMPI_Finalized(&finalized);
  return initialized != 0 && finalized == 0 && is_our_kind_of_mpi();
}

clock::Ticks initialized_at() { return hook().initialized_at; }

void after_init() noexcept {
  guarded([] {
    Hook& state = hook();
    if (!is_running() || state.saw_init.exchange(true)) return;
    const std::lock_guard lock(state.mutex);
    hook_finalize(state);
    // A rank with timing switched off takes part too, since the others may have it on.
    if (!record::text_setting("TIMING_REDUCE").empty() && !record::flag_setting("TIMING_REDUCE")) {
      state.why_no_world = "TIMING_REDUCE is off";
    } else if (all_ranks_take_part()) {
      move_in(state, state.world.emplace(make_group(MPI_COMM_WORLD, "")));
    } else {
      state.why_no_world = "not all ranks answered at MPI_Init";
    }
    output::start_snapshots();
    state.initialized_at = clock::now();
  });
}

void attach(MPI_Comm comm) noexcept {
  guarded([&] {
    if (!is_running()) return record::say("timing_mpi_attach needs MPI to be running");
    if (!is_usable(comm, "timing_mpi_attach")) return;
    Hook& state = hook();
    const std::lock_guard lock(state.mutex);
    hook_finalize(state);
    const std::string tag = fmt::format("-group{}", state.attached.size());
    const Group& group = state.attached.emplace_back(make_group(comm, tag.c_str()));
    if (state.attached.size() == 1 || group.ranks.size() >= state.home->ranks.size()) {
      move_in(state, group);
    }
    output::start_snapshots();
  });
}

void write(MPI_Comm comm, const char* path) noexcept {
  guarded([&] {
    if (path == nullptr) path = "";
    if (!is_running()) return write_local(path);
    if (!is_usable(comm, "timing_mpi_write")) return;
    describe_mpi();
    std::optional<RankProfile> own = capture();
    const Transport ranks(comm);
    if (own) own->place(ranks.rank(), ranks.size());
    reduce_and_write(ranks, own, output::given_destination(path), output::Occasion::request);
  });
}

}  // namespace timing::mpi
