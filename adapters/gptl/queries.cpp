// GPTL's calls that read timers and the process's use of time and memory.
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <optional>

#include "adapters/gptl/gptl.hpp"
#include "libtiming/record/read_tree.hpp"

using namespace timing;
using namespace timing::gptl;
using record::Tree;

namespace {

/// A negative number means the caller. Null if there is no such thread.
const Tree* tree_of(int thread) {
  if (thread < 0) return record::this_tree();
  const auto trees = record::all_trees();
  return static_cast<std::size_t>(thread) < trees.size() ? trees[thread] : nullptr;
}

/// As in GPTL, a call counts once it has ended.
struct Finished {
  std::int64_t calls = 0;
  double seconds = 0;
  bool open = false;
};

std::optional<Finished> read_finished(const char* text, const Tree* tree) {
  const record::Name* name = record::find_name(record::trimmed(text));
  if (name == nullptr || tree == nullptr) return std::nullopt;
  std::optional<Finished> timer;
  const clock::Scale scale = clock::scale();
  for (const record::Node* node = name->nodes; node != nullptr; node = node->same_name) {
    if (node->tree != tree) continue;
    if (!timer) timer.emplace();
    if (tree->discarded()) return timer;
    timer->calls += node->calls.get();
    if (node->recursive()) continue;
    clock::Ticks time = node->time.get();
    if (time < 0) {
      time += node->start.get();
      timer->open = true;
      --timer->calls;
    }
    timer->seconds += static_cast<double>(scale.ns(std::max<clock::Ticks>(0, time))) / 1e9;
  }
  for (std::size_t level = 0; timer && level < tree->open_frames(); ++level) {
    if (tree->frames()[level].link.get()->name == name) --timer->calls;
  }
  return timer;
}

template <class Use>
int with_timer(const char* name, int thread, Use use) {
  return attempt([&] {
    const auto timer = read_finished(name, tree_of(thread));
    if (!timer) return fail();
    use(*timer);
    return 0;
  });
}

int count_of(const Finished& timer) {
  return static_cast<int>(std::clamp<std::int64_t>(timer.calls, 0, INT_MAX));
}

/// In order of first use.
std::vector<const record::Name*> names_in(const Tree& tree) {
  std::vector<const record::Name*> names;
  std::vector<bool> seen;
  for (std::size_t index = 1; index < tree.nodes().size(); ++index) {
    const record::Node& node = tree.nodes()[index];
    seen.resize(std::max<std::size_t>(seen.size(), node.id + 1));
    if (!seen[node.id]) names.push_back(node.name);
    seen[node.id] = true;
  }
  return names;
}

double in_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

int GPTLget_wallclock(const char* name, int thread, double* seconds) {
  return with_timer(name, thread, [&](const Finished& timer) { *seconds = timer.seconds; });
}

int GPTLget_count(const char* name, int thread, int* count) {
  return with_timer(name, thread, [&](const Finished& timer) { *count = count_of(timer); });
}

int GPTLquery(const char* name, int thread, int* count, int* open, double* wall, double* user,
              double* system, long long* /*counters*/, int /*most_counters*/) {
  return with_timer(name, thread, [&](const Finished& timer) {
    *count = count_of(timer);
    *open = timer.open ? 1 : 0;
    *wall = timer.seconds;
    *user = *system = 0;  // As in GPTL by default.
  });
}

int GPTLget_threadwork(const char* name, double* most, double* imbalance) {
  return attempt([&] {
    const auto trees = record::all_trees();
    std::optional<double> longest;
    double sum = 0;
    for (const Tree* tree : trees) {
      const auto timer = read_finished(name, tree);
      if (!timer) continue;
      longest = std::max(longest.value_or(0), timer->seconds);
      sum += timer->seconds;
    }
    if (!longest) return fail();
    *most = *longest;
    *imbalance = *longest - sum / static_cast<double>(trees.size());
    return 0;
  });
}

int GPTLget_nregions(int thread, int* regions) {
  return attempt([&] {
    const Tree* tree = tree_of(thread);
    if (tree == nullptr) return fail();
    *regions = static_cast<int>(names_in(*tree).size());
    return 0;
  });
}

int GPTLget_regionname(int thread, int region, char* name, int room) {
  return attempt([&] {
    const Tree* tree = tree_of(thread);
    if (tree == nullptr || region < 0 || room < 0) return fail();
    const auto names = names_in(*tree);
    if (static_cast<std::size_t>(region) >= names.size()) return fail();
    const std::size_t length = names[region]->text.copy(name, room);
    if (length < static_cast<std::size_t>(room)) name[length] = '\0';
    return 0;
  });
}

int GPTLstamp(double* wall, double* user, double* system) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  *wall = static_cast<double>(clock::monotonic_ns()) / 1e9;
  *user = in_seconds(usage.ru_utime);
  *system = in_seconds(usage.ru_stime);
  return 0;
}

int GPTLget_procsiz(float* size_mb, float* resident_mb) {
  return attempt([&] {
    float size_pages = 0;
    float resident_pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> size_pages >> resident_pages)) return fail();
    const float page_mb = static_cast<float>(sysconf(_SC_PAGESIZE)) / (1024 * 1024);
    *size_mb = size_pages * page_mb;
    *resident_mb = resident_pages * page_mb;
    return 0;
  });
}

int GPTLget_memusage(float* resident_mb) {
  float size_mb = 0;
  return GPTLget_procsiz(&size_mb, resident_mb);
}

int GPTLprint_memusage(const char* label) {
  return attempt([&] {
    float resident_mb = 0;
    if (GPTLget_memusage(&resident_mb) != 0) return -1;
    fmt::print("{}: {:.1f} MB resident\n", label, resident_mb);
    return 0;
  });
}

GPTL_API int GPTLget_wallclock_latest(const char* /*name*/, int /*thread*/, double* /*seconds*/) {
  return refuse("GPTLget_wallclock_latest");
}

GPTL_API int GPTLget_eventvalue(const char* /*name*/, const char* /*event*/, int /*thread*/,
                                double* /*value*/) {
  return refuse("GPTLget_eventvalue");
}
