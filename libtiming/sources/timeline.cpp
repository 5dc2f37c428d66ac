// Keeps single calls for a timeline. Past its bound it keeps the longest, so that the picture
// covers the whole run, and no call is shown without the regions around it.
#include <mutex>

#include "libtiming/profile/result.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/selection.hpp"
#include "libtiming/sources/sources.hpp"
#include "libtiming/sources/timeline_file.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

/// About 100 MB of JSON, which a browser still opens.
constexpr std::int64_t job_calls = 1'000'000;

struct Call {
  const Name* name;
  Ticks start;
  Ticks length;
  std::int32_t thread;
  bool nested;
};

bool longer(const Call& left, const Call& right) { return left.length > right.length; }

std::unique_lock<std::mutex> lock_at_end(std::mutex& mutex) {
  auto lock = lock_unless_stuck(mutex);
  if (!lock) throw Error("the program ended in the middle of a start or stop");
  return lock;
}

class Timeline final : public Source {
 public:
  explicit Timeline(std::filesystem::path path) : path_(std::move(path)) {}

  void starting(const Tree& tree, const Node& node) override {
    if (in_forked_child()) return;
    Thread& thread = threads_.of(tree);
    const std::lock_guard lock(thread.mutex);
    thread.open.push_back({node.name, clock::now(), 0, tree.thread(), true});
    ++thread.calls;
  }

  void stopped(const Tree& tree, const Node& /*node*/, Ticks /*length*/,
               std::size_t overlapped) override {
    if (in_forked_child()) return;
    const Ticks now = clock::now();
    Thread& thread = threads_.of(tree);
    const std::lock_guard lock(thread.mutex);
    if (auto call = take_stopped(thread.open, overlapped)) {
      call->nested = overlapped == 0;
      keep(*call, now);
    }
  }

  void finish(std::string_view job) {
    if (in_forked_child() || !ranks_.has_this_rank()) return;
    RankTimeline rank{place(), {}, 0};
    std::vector<Call> calls;
    for (const auto [tree, thread] : threads_.all()) {
      const auto lock = lock_at_end(thread->mutex);
      const Ticks now = clock::now();
      for (Call call : std::exchange(thread->open, {})) {
        call.length = std::max<Ticks>(0, now - call.start);
        calls.push_back(call);
      }
      rank.all_calls += thread->calls;
    }
    {
      const auto lock = lock_at_end(mutex_);
      kept_.insert(kept_.end(), calls.begin(), calls.end());
      trim();
      calls.swap(kept_);
      too_short_ = INT64_MAX;
    }
    std::sort(calls.begin(), calls.end(), [](const Call& left, const Call& right) {
      return left.start != right.start ? left.start < right.start : longer(left, right);
    });
    const clock::Scale scale = clock::scale();
    const Ticks now = clock::now();
    const std::int64_t now_ns = clock::calendar_ns();
    for (const Call& call : calls) {
      rank.calls.push_back({call.name->text, call.thread, now_ns - scale.ns(now - call.start),
                            now_ns - scale.ns(now - call.start - call.length), call.nested});
    }
    add_to_timeline(path_, job, rank);
  }

 private:
  struct Thread {
    std::mutex mutex;  ///< Contended only by finish().
    std::vector<Call> open;
    std::int64_t calls = 0;
  };

  /// The job's size is known only after MPI_Init.
  std::size_t bound() const {
    if (given_bound_ > 0) return given_bound_;
    return std::clamp<std::int64_t>(job_calls / std::max<std::int64_t>(1, ranks_.size()), 100,
                                    200'000);
  }

  void keep(Call call, Ticks end) {
    call.length = std::max<Ticks>(0, end - call.start);
    if (call.length <= too_short_.load(std::memory_order_relaxed) || !ranks_.has_this_rank())
      return;
    const std::lock_guard lock(mutex_);
    kept_.push_back(call);
    if (kept_.size() >= 2 * bound()) trim();
  }

  void trim() {
    if (kept_.size() <= bound()) return;
    const auto first_dropped = kept_.begin() + static_cast<std::ptrdiff_t>(bound());
    std::nth_element(kept_.begin(), first_dropped, kept_.end(), longer);
    too_short_ = first_dropped->length;
    kept_.erase(first_dropped, kept_.end());
  }

  const std::filesystem::path path_;
  const RankSet ranks_{"TIMING_TIMELINE_RANKS", "all"};
  const std::int64_t given_bound_ = count_setting("TIMING_TIMELINE_CALLS", 0);
  PerTree<Thread> threads_;
  std::mutex mutex_;
  std::vector<Call> kept_;
  std::atomic<Ticks> too_short_ = -1;
};

constinit std::atomic<Timeline*> recording = nullptr;

}  // namespace

void start_timeline() {
  if (!flag_setting("TIMING_TIMELINE")) return;
  std::string_view path = text_setting("TIMING_TIMELINE");
  if (path == "1" || path == "yes" || path == "true" || path == "on") path = "timeline.json";
  std::error_code ignored;
  recording = new Timeline(std::filesystem::absolute(path, ignored));
  add_listener(*recording);
}

void finish_timeline(std::string_view job) try {
  if (Timeline* timeline = recording.exchange(nullptr)) timeline->finish(job);
} catch (const std::exception& error) {
  note_problem(problem::source_missing, "The timeline", error.what());
}

}  // namespace timing::record
