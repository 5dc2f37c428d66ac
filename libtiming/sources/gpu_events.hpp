// One thread's CUDA events. A region records one at each end; they are read once the device has
// passed them, and then used again. Nothing here waits.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "libtiming/sources/cuda.hpp"
#include "libtiming/sources/per_tree.hpp"

namespace timing::record {

/// For each thread and context. The driver blocks a launch long before a stream has this many.
inline constexpr std::size_t max_gpu_events = 16'384;

void note_gpu_problem(std::string_view detail);

class GpuEvents {
 public:
  /// A recorded event. A context's handle is used again after a reset, but its id never is.
  struct Mark {
    unsigned long long context_id = 0;
    cuda::Event event = nullptr;
  };

  /// Nothing while the stream is captured, since its work does not run then; nor after a failure,
  /// which is noted, unless it is the lack of a context and that is `expected`.
  std::optional<Mark> mark(cuda::Stream stream, bool expected);
  /// Gives back a mark that will be in no call.
  void release(Mark mark);
  /// Queues a call. One that is `nested` in a call of the same node is counted, but adds no time.
  void add_call(Mark start, Mark stop, cuda::Stream stream, Index node, bool nested);

  /// Books the finished calls of one stream, and now and then those of all.
  void collect(Mark latest, cuda::Stream stream);
  /// Returns whether no call is left unread.
  bool collect_all();

  /// Forgets the calls so far, read or not.
  void clear();

  const NodeSums& ns() const { return ns_; }
  const NodeSums& calls() const { return calls_; }

 private:
  struct Call {
    cuda::Event start;
    cuda::Event stop;
    Index node;
    bool nested;
  };
  struct Pool {
    cuda::Context context = nullptr;
    std::size_t created = 0;
    std::vector<cuda::Event> idle;
    std::map<cuda::Stream, std::deque<Call>> unread;
  };

  cuda::Event take_event(Pool& pool);
  void read_finished(Pool& pool, std::deque<Call>& queue);
  void read_finished(Pool& pool);

  std::map<unsigned long long, Pool> pools_;
  unsigned collections_ = 0;
  NodeSums ns_;
  NodeSums calls_;
};

}  // namespace timing::record
