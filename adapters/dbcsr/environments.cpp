// Timer environments. Each is a tree of its own, apart from the process's result.
#include <timing/dbcsr.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "libtiming/record/guard.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/record/threads.hpp"

using namespace timing;

namespace {

/// Trees are never freed. All further environments are this last one.
constexpr std::size_t max_environments = 4096;

class Environments : public record::Source {
 public:
  Environments() { record::add_source(*this); }

  int top() const { return stack_.empty() ? 0 : stack_.back(); }

  void push(int environment) {
    record::Tree* own = record::this_tree();
    if (own == nullptr) return;
    if (trees_.empty()) trees_.push_back(own);
    if (stack_.empty()) trees_.front() = own;
    if (environment >= std::ssize(trees_)) {
      record::note_problem(problem::unknown_id, std::to_string(environment));
      environment = -1;
    }
    stack_.push_back(environment < 0 ? make() : environment);
    record::use_tree(*trees_[top()]);
  }

  void pop() {
    if (stack_.empty()) return;
    stack_.pop_back();
    record::use_tree(*trees_[top()]);
  }

  using Source::annotate;
  /// A program that times nothing outside its first environment has that one as its result.
  void annotate(RankProfile& profile) override {
    const record::Tree* first = first_;
    const auto is_region = [](const Timer& timer) { return !timer.mpi_call; };
    if (first == nullptr || std::any_of(profile.timers.begin(), profile.timers.end(), is_region))
      return;
    RankProfile inside = record::read_tree(*first);
    inside.metadata = std::move(profile.metadata);
    inside.info() = profile.info();
    inside.problems.insert(inside.problems.end(), profile.problems.begin(), profile.problems.end());
    profile = std::move(inside);
  }

 private:
  int make() {
    if (trees_.size() > max_environments) {
      record::note_problem(problem::limit, "timer environments");
    } else {
      trees_.push_back(&record::make_tree_apart());
      first_ = trees_[1];
    }
    return static_cast<int>(trees_.size()) - 1;
  }

  std::vector<record::Tree*> trees_;  ///< By number.
  std::vector<int> stack_;
  std::atomic<const record::Tree*> first_ = nullptr;
};

Environments& environments() {
  static Environments& instance = *new Environments;
  return instance;
}

}  // namespace

void timing_dbcsr_add_environment(int environment) noexcept {
  record::guarded([&] { environments().push(environment); });
}

void timing_dbcsr_remove_environment() noexcept {
  record::guarded([] { environments().pop(); });
}

int timing_dbcsr_environment() noexcept {
  int top = 0;
  record::guarded([&] { top = environments().top(); });
  return top;
}
