// GPTL's calls that start, stop, control and print timers.
#include <fmt/format.h>

#include <fstream>
#include <set>

#include "adapters/gptl/gptl.hpp"
#include "libtiming/record/capture.hpp"
#include "libtiming/record/settings.hpp"
#include "writers/text/names.hpp"
#include "writers/text/tables.hpp"

using namespace timing;
using namespace timing::gptl;

namespace {

constinit std::atomic<int> errors = 0;

std::set<std::string_view>& refused_calls() {
  static auto& calls = *new std::set<std::string_view>;
  return calls;
}

}  // namespace

int gptl::fail() noexcept {
  ++errors;
  return -1;
}

int gptl::refuse(const char* call) noexcept {
  return attempt([&] {
    auto lock = record::lock_run();
    const bool is_new = refused_calls().insert(call).second;
    lock.unlock();
    if (is_new && record::place().rank == 0) {
      record::say(fmt::format("{} is not supported, and does nothing", call));
    }
    return fail();
  });
}

int GPTLinitialize() {
  return attempt([] {
    record::this_tree();  // The caller is thread 0.
    return 0;
  });
}

int GPTLfinalize() { return GPTLenable(); }
GPTL_API int GPTLsetoption(int /*option*/, int /*value*/) { return 0; }
GPTL_API int GPTLsetutr(int /*clock*/) { return 0; }
int GPTLnum_errors() { return errors; }
GPTL_API int GPTLnum_warn() { return 0; }

int GPTLenable() {
  paused = false;
  return 0;
}

int GPTLdisable() {
  paused = true;
  return 0;
}

GPTL_API int GPTLstart(const char* name) { return start(record::trimmed(name)); }
GPTL_API int GPTLstop(const char* name) { return stop(record::trimmed(name)); }

GPTL_API int GPTLinit_handle(const char* /*name*/, int* handle) {
  set_handle(*handle);
  return 0;
}

GPTL_API int GPTLstart_handle(const char* name, int* handle) {
  set_handle(*handle);
  return start(record::trimmed(name));
}

GPTL_API int GPTLstop_handle(const char* name, int* /*handle*/) {
  return stop(record::trimmed(name));
}

int GPTLreset() {
  return attempt([] {
    record::start_over();
    return 0;
  });
}

int GPTLpr_file(const char* path) {
  return attempt([&] {
    if (record::disabled()) return 0;
    RankProfile own = record::capture(record::Purpose::result);
    own.place(0, 1);
    const MemoryResult result(std::vector{std::move(own)});
    const std::string table = text::render(result, {.style = text::Style::tree, .wide = true});
    if (!(std::ofstream(path) << table << std::flush)) {
      throw Error("cannot write " + text::printable(path));
    }
    return 0;
  });
}

int GPTLpr(int number) {
  return attempt([&] { return GPTLpr_file(fmt::format("timing.{}", number).c_str()); });
}

GPTL_API int GPTLreset_timer(const char* /*name*/) { return refuse("GPTLreset_timer"); }

GPTL_API int GPTLstartstop_val(const char* /*name*/, double /*seconds*/) {
  return refuse("GPTLstartstop_val");
}
