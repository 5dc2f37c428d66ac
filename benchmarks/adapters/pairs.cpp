// The cost of a start/stop pair through an adapter, beside the timer that it replaces.
//
//   bench_adapters qe|dbcsr|cp2k|drhook|profiler [ORIGINAL.so [one|mix [NAME_BYTES]]]
//
// Both have the same symbols, so both are loaded with dlopen and called as gfortran calls them. The
// original is a shared library with that timer in it, such as libfiat.so, libdbcsr.so or
// libcp2k.so.
#include <dlfcn.h>
#include <fmt/format.h>
#include <timing/timing.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "benchmarks/harness.hpp"

using namespace timing::bench;

namespace {

class Library {
 public:
  explicit Library(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_LAZY)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
  }

  template <class... Arguments>
  auto procedure(const std::string& name) const {
    void* address = dlsym(handle_, name.c_str());
    if (address == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<void (*)(Arguments...)>(address);
  }

 private:
  void* handle_;
};

using Run = std::function<void()>;

Run by_name(const Workload& load, const Library& library, const char* start_name,
            const char* stop_name) {
  const auto start = library.procedure<const char*, std::size_t>(start_name);
  const auto stop = library.procedure<const char*, std::size_t>(stop_name);
  return [&load, start, stop] {
    const std::string* names = load.names.data();
    replay(
        load, [=](int n) { start(names[n].data(), names[n].size()); },
        [=](int n) { stop(names[n].data(), names[n].size()); });
  };
}

Run qe(const Workload& load, const Library& library) {
  const int go = 1;
  library.procedure<const int*>("init_clocks_")(&go);
  return by_name(load, library, "start_clock_", "stop_clock_");
}

Run profiler(const Workload& load, const Library& library) {
  return by_name(load, library, "__mod_profiler_MOD_profiler_start",
                 "__mod_profiler_MOD_profiler_stop");
}

Run drhook(const Workload& load, const Library& library) {
  const auto hook = library.procedure<const char*, const int*, double*, std::size_t>(
      "__yomhook_MOD_dr_hook_default8");
  return [&load, hook] {
    static constexpr std::array actions{0, 1};
    std::vector<double> storage(load.names.size());
    double* handles = storage.data();
    const std::string* names = load.names.data();
    replay(
        load, [=](int n) { hook(names[n].data(), &actions[0], &handles[n], names[n].size()); },
        [=](int n) { hook(names[n].data(), &actions[1], &handles[n], names[n].size()); });
  };
}

Run by_handle(const Workload& load, const Library& library, const std::string& module,
              const std::string& suffix) {
  const auto start = library.procedure<const char*, int*, std::size_t>(module + "timeset" + suffix);
  const auto stop = library.procedure<const int*>(module + "timestop" + suffix);
  return [&load, start, stop] {
    std::vector<int> storage(load.names.size());
    int* handles = storage.data();
    const std::string* names = load.names.data();
    replay(
        load, [=](int n) { start(names[n].data(), &handles[n], names[n].size()); },
        [=](int n) { stop(&handles[n]); });
  };
}

Run contender(const std::string& code, const Workload& load, const Library& library) {
  if (code == "qe") return qe(load, library);
  if (code == "profiler") return profiler(load, library);
  if (code == "drhook") return drhook(load, library);
  return by_handle(load, library, "__timing_dbcsr_MOD_", "");
}

void compare_code(const std::string& code, const char* original_path, const Workload& load) {
  const bool has_handlers = code == "dbcsr" || code == "cp2k";
  const Library ours(TIMING_LIB_DIR "/libtiming_" + (has_handlers ? "dbcsr" : code) + ".so");
  std::vector<Contender> all{{"the adapter", contender(code, load, ours)}, floor(load)};
  if (original_path == nullptr) return compare(load, all);

  const Library original(original_path);
  if (has_handlers) {
    const std::string module = code == "cp2k" ? "__timings_MOD_" : "__dbcsr_timings_MOD_";
    original.procedure<void*>(module + "add_timer_env")(nullptr);
    all.push_back({"the original", by_handle(load, original, module, "_handler")});
    all.push_back({"the adapter over the original", by_handle(load, ours, module, "_handler")});
  } else {
    all.push_back({"the original", contender(code, load, original)});
  }
  compare(load, all);
}

}  // namespace

int main(int count, char** words) {
  if (count < 2) {
    std::fputs(
        "usage: bench_adapters qe|dbcsr|cp2k|drhook|profiler [ORIGINAL.so [one|mix [BYTES]]]\n",
        stderr);
    return 2;
  }
  setenv("DR_HOOK", "1", 1);
  setenv("DR_HOOK_OPT", "prof", 0);
  setenv("DR_HOOK_SILENT", "1", 0);
  // This also keeps libtiming linked, so that it is loaded at the start as in a real program.
  timing_set_metadata("benchmark", words[1]);
  try {
    const std::size_t bytes = count > 4 ? std::stoul(words[4]) : 10;
    const bool mixed = count > 3 && std::string_view(words[3]) == "mix";
    compare_code(words[1], count > 2 ? words[2] : nullptr,
                 mixed ? mix(seed(), 10, 100, bytes) : one(bytes));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
