#include "adapters/ranges/nested.hpp"

#include <pthread.h>

#include <vector>

#include "libtiming/record/record.hpp"
#include "libtiming/record/run.hpp"

namespace timing::ranges {
namespace {

struct Stack {
  const void* family;
  std::vector<timing_id> open;
};
using Stacks = std::vector<Stack>;

// No thread_local object: the host's own destructors may pop after that one has been destroyed.
__thread Stacks* own_stacks = nullptr;

void end_thread(void* stacks) {
  delete static_cast<Stacks*>(stacks);
  own_stacks = nullptr;
}

std::vector<timing_id>& stack_of(const void* family) {
  if (own_stacks == nullptr) [[unlikely]] {
    static const pthread_key_t key = [] {
      pthread_key_t made{};
      pthread_key_create(&made, end_thread);
      return made;
    }();
    own_stacks = new Stacks;
    pthread_setspecific(key, own_stacks);
  }
  for (Stack& stack : *own_stacks) {
    if (stack.family == family) return stack.open;
  }
  return own_stacks->emplace_back(Stack{family, {}}).open;
}

}  // namespace

int push(const void* family, std::string_view name) {
  std::vector<timing_id>& open = stack_of(family);
  timing_id& id = open.emplace_back();
  id = record::start(record::trimmed(name.data(), name.size()));
  return static_cast<int>(open.size()) - 1;
}

int pop(const void* family, std::string_view call) {
  std::vector<timing_id>& open = stack_of(family);
  if (open.empty()) {
    record::stop(call);
    return -1;
  }
  if (open.back() != 0) record::stop(open.back());
  open.pop_back();
  return static_cast<int>(open.size());
}

}  // namespace timing::ranges
