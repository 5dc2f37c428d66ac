#include "libtiming/record/threads.hpp"

#include <pthread.h>

#include <algorithm>

#include "libtiming/record/limits.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"

signed char timing_switched_off = 0;

namespace timing::record {

__thread Tree* hot_tree [[gnu::tls_model("initial-exec")]] = nullptr;

namespace {

__thread Tree* own_tree [[gnu::tls_model("initial-exec")]] = nullptr;

void end_thread(void* tree);

struct Threads {
  Threads() { pthread_key_create(&key, end_thread); }

  pthread_key_t key{};  ///< Its destructor runs after those of the host's thread_local objects.
  std::vector<Tree*> trees;
  std::vector<Tree*> ended;
  std::vector<Tree*> apart;
};

Threads& threads() {
  static Threads& instance = *new Threads;
  return instance;
}

void end_thread(void* tree) {
  own_tree = hot_tree = nullptr;
  static_cast<Tree*>(tree)->abandon();
  const auto lock = lock_run();
  threads().ended.push_back(static_cast<Tree*>(tree));
}

Tree& claim_tree() {
  Threads& all = threads();
  auto lock = lock_run();
  if (all.trees.size() >= max_threads && !all.ended.empty()) {
    Tree* tree = all.ended.back();
    all.ended.pop_back();
    lock.unlock();
    note_problem(problem::limit, "threads");
    return *tree;
  }
  // With this room, end_thread() needs no memory.
  if (all.ended.capacity() <= all.trees.size()) all.ended.reserve(2 * all.trees.size() + 8);
  return *all.trees.emplace_back(new Tree(static_cast<std::int32_t>(all.trees.size()), false));
}

}  // namespace

void ensure_sources() { [[maybe_unused]] static const bool started = (start_sources(), true); }

Tree* this_tree() {
  if (own_tree != nullptr) return own_tree;
  if (disabled()) {
    __atomic_store_n(&timing_switched_off, 1, __ATOMIC_RELAXED);
    return nullptr;
  }
  ensure_sources();
  [[maybe_unused]] static const bool announced = (on_first_region(), true);
  own_tree = &claim_tree();
  pthread_setspecific(threads().key, own_tree);
  return own_tree;
}

Tree* this_tree_if_any() { return own_tree; }

void update_hot_tree() {
  const bool allowed = own_tree != nullptr && own_tree->allows_hot_path() &&
                       clock::uses_counter() && listeners().empty();
  hot_tree = allowed ? own_tree : nullptr;
}

std::vector<const Tree*> all_trees() {
  Threads& all = threads();
  const auto lock = lock_run();
  return {all.trees.begin(), all.trees.end()};
}

Tree& make_tree_apart() {
  const std::int32_t thread = this_tree()->thread();
  const auto lock = lock_run();
  return *threads().apart.emplace_back(new Tree(thread, true));
}

void use_tree(Tree& tree) {
  own_tree = &tree;
  update_hot_tree();
}

void start_over() {
  for (Source* source : sources()) source->starting_over();
  Threads& all = threads();
  {
    const auto lock = lock_run();
    for (Tree* tree : all.trees) tree->discard();
  }
  if (own_tree != nullptr && own_tree->discarded()) own_tree->clear();
}

}  // namespace timing::record
