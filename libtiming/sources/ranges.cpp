// Regions as NVTX and ROCTx ranges, for Nsight and rocprof. They are of the kind that has a start
// and an end, since pushed ranges cannot overlap, and no region says at its start whether it will.
#ifdef TIMING_HAVE_NVTX
#include <nvtx3/nvToolsExt.h>
#endif

#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/record/source.hpp"
#include "libtiming/sources/library.hpp"
#include "libtiming/sources/per_tree.hpp"
#include "libtiming/sources/sources.hpp"
#include "libtiming/sources/waiting.hpp"

namespace timing::record {
namespace {

/// `Tool` starts a range and ends it by its id.
template <class Tool>
class Ranges final : public Source {
 public:
  explicit Ranges(Tool tool) : tool_(tool) {}

  void starting(const Tree& tree, const Node& node) override {
    if (in_forked_child()) return;
    Thread& thread = threads_.of(tree);
    thread.open.push_back(tool_.start(*node.name, for_timer(thread.handles, node.id)));
  }
  void stopped(const Tree& tree, const Node& /*node*/, Ticks /*length*/,
               std::size_t overlapped) override {
    if (in_forked_child()) return;
    if (const auto range = take_stopped(threads_.of(tree).open, overlapped)) tool_.end(*range);
  }

 private:
  struct Thread {
    std::vector<std::uint64_t> open;
    std::vector<void*> handles;  ///< Whatever the tool keeps for each timer.
  };

  Tool tool_;
  PerTree<Thread> threads_;
};

#ifdef TIMING_HAVE_NVTX
/// The same on every rank and in every run. No channel is dark, so black text can be read on it.
std::uint32_t colour_of(std::string_view name) {
  return 0xFF606060U + static_cast<std::uint32_t>(NameKey(name).hash() & 0x9F9F9FU);
}

struct Nvtx {
  std::uint64_t start(const Name& name, void*& handle) const {
    if (handle == nullptr) handle = nvtxDomainRegisterStringA(domain, name.text.c_str());
    nvtxEventAttributes_t range{};
    range.version = NVTX_VERSION;
    range.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    range.colorType = NVTX_COLOR_ARGB;
    range.color = colour_of(name.text);
    if (handle != nullptr) {
      range.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
      range.message.registered = static_cast<nvtxStringHandle_t>(handle);
    } else {
      range.messageType = NVTX_MESSAGE_TYPE_ASCII;
      range.message.ascii = name.text.c_str();
    }
    return nvtxDomainRangeStartEx(domain, &range);
  }
  void end(std::uint64_t range) const { nvtxDomainRangeEnd(domain, range); }

  nvtxDomainHandle_t domain = nvtxDomainCreateA("libtiming");
};

bool start_nvtx() {
  add_listener(*new Ranges(Nvtx()));
  return true;
}
#else
bool start_nvtx() { return false; }
#endif

struct Roctx {
  std::uint64_t start(const Name& name, void*& /*handle*/) const {
    return start_range(name.text.c_str());
  }

  std::uint64_t (*start_range)(const char*);
  void (*end)(std::uint64_t);
};

bool start_roctx() {
  const Library library({"librocprofiler-sdk-roctx.so.1", "librocprofiler-sdk-roctx.so.0",
                         "libroctx64.so.4", "libroctx64.so"});
  Roctx tool{};
  if (!library.find(tool.start_range, "roctxRangeStartA") ||
      !library.find(tool.end, "roctxRangeStop")) {
    return false;
  }
  add_listener(*new Ranges(tool));
  return true;
}

}  // namespace

void start_ranges() {
  if (!flag_setting("TIMING_NVTX") && !flag_setting("DR_HOOK_NVTX") &&
      !flag_setting("DR_HOOK_ROCTX")) {
    return;
  }
  const bool has_nvtx = start_nvtx();
  if (!start_roctx() && !has_nvtx) {
    note_problem(problem::source_missing, "NVTX ranges",
                 "libtiming was built without NVTX, and there is no ROCTx library");
  }
}

}  // namespace timing::record
