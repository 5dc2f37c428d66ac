#include "mpi_reduce/calls/mpi_time.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"
#include "mpi_reduce/finalize_hook.hpp"
#include "mpi_reduce/guard.hpp"

namespace timing::mpi {
namespace {

using record::Node;
using record::Tree;

constinit std::atomic<bool> saw_call = false;
/// The main thread's, before its timers were last reset.
constinit std::atomic<clock::Ticks> earlier_time = 0;

/// Where the thread that initialised MPI has made timed calls: it has a tree for each of DBCSR's
/// timer environments.
record::AppendOnly<const Tree*>& main_trees() {
  static auto& trees = *new record::AppendOnly<const Tree*>;
  return trees;
}

bool is_main_tree(const Tree& tree) {
  for (std::size_t at = 0; at < main_trees().size(); ++at) {
    if (main_trees()[at] == &tree) return true;
  }
  return false;
}

clock::Ticks time_in_calls(const Tree& tree) {
  std::vector<bool> within_call(tree.nodes().size());
  clock::Ticks time = 0;
  for (std::size_t index = 1; index < within_call.size(); ++index) {
    const Node& node = tree.nodes()[index];
    const bool nested = within_call[node.parent->index];
    within_call[index] = nested || node.name->mpi_call;
    if (within_call[index] && !nested) time += record::read_time(node).total;
  }
  return time;
}

/// Threads wait side by side, so their times cannot be added up, and one that only listens for
/// messages would make the whole rank look idle. So the main thread speaks for the rank, as in
/// POP's metrics for hybrid programs. If it made no call, the thread with the most MPI time does.
clock::Ticks rank_time_in_calls() {
  clock::Ticks time = 0;
  const std::size_t trees = main_trees().size();
  for (std::size_t at = 0; at < trees; ++at) time += time_in_calls(*main_trees()[at]);
  if (trees > 0) return earlier_time + time;
  for (const Tree* tree : record::all_trees()) time = std::max(time, time_in_calls(*tree));
  return time;
}

class MpiTime final : public record::Source {
 public:
  void clearing(const Tree& tree) override {
    if (is_main_tree(tree)) earlier_time += time_in_calls(tree);
  }

  void annotate(const Tree& tree, Table<std::int64_t>& by_node) override {
    if (initialized_at() == 0 && !saw_call) return;
    std::vector<std::int64_t> below_ns(by_node.rows());
    for (std::size_t index = by_node.rows() - 1; index > 0; --index) {
      const std::int64_t total_ns = by_node.at(index, Metric::total);
      if (total_ns == unknown) continue;
      const Node& node = tree.nodes()[index];
      const std::int64_t mpi_ns = node.name->mpi_call ? total_ns : below_ns[index];
      by_node.edit(index, Metric::mpi) = mpi_ns;
      by_node.edit(index, Metric::useful) = total_ns - mpi_ns;
      below_ns[node.parent->index] += mpi_ns;
    }
  }

  void annotate(RankProfile& profile) override {
    const clock::Ticks start = initialized_at();
    if (start == 0) return;
    const clock::Scale scale = clock::scale();
    RankInfo& rank = profile.info();
    const std::int64_t since_ns =
        std::max<std::int64_t>(0, rank[Fact::elapsed] - scale.ns(start - clock::origin()));
    rank[Fact::mpi] = std::min(since_ns, scale.ns(rank_time_in_calls()));
    rank[Fact::useful] = since_ns - rank[Fact::mpi];
  }
};

[[gnu::constructor]] void add_mpi_time() {
  static MpiTime& source = *new MpiTime;
  record::add_source(source);
}

}  // namespace

void note_calling_thread() noexcept {
  static __thread const Tree* noted = nullptr;
  const Tree* tree = record::this_tree_if_any();
  if (tree == nullptr || tree == noted || !is_running()) return;
  noted = tree;
  saw_call = true;
  int is_main = 0;
  PMPI_Is_thread_main(&is_main);
  guarded([&] {
    if (is_main != 0 && !is_main_tree(*tree)) main_trees().append(tree);
  });
}

}  // namespace timing::mpi
