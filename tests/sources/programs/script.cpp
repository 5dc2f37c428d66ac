// Runs the words of its one argument as a program, on a clock that only "advance" moves. With
// REAL_CLOCK set it keeps the library's own clock.
#include <alloca.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <timing/gpu.h>
#include <timing/testing.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "libtiming/record/capture.hpp"
#include "libtiming/record/run.hpp"
#include "libtiming/record/threads.hpp"
#include "libtiming/sources/gpu.hpp"
#include "libtiming/sources/trace.hpp"

#ifdef WITH_MPI
#include <mpi.h>
#endif

namespace {

using namespace timing;

std::atomic<std::int64_t> now_ns = 0;
std::atomic<std::int64_t> cpu_reading_ns = 0;
std::atomic<bool> exit_in_clock = false;
void* volatile kept = nullptr;

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }

class Script {
 public:
  explicit Script(const std::string& text) : words_(text) {}

  void run() {
    for (std::string command; words_ >> command;) {
      if (time(command) || use_gpu(command) || nest(command) || act(command)) continue;
      std::fprintf(stderr, "unknown command %s\n", command.c_str());
      std::abort();
    }
  }

 private:
  template <class Value = std::string>
  Value next() {
    Value value{};
    words_ >> value;
    return value;
  }
  void* stream() { return std::bit_cast<void*>(next<std::intptr_t>()); }

  /// What is between the next brace and its partner.
  std::string block() {
    std::string text;
    next();
    for (int open = 1; words_;) {
      const std::string word = next();
      open += static_cast<int>(word == "{") - static_cast<int>(word == "}");
      if (open == 0) break;
      text += word + ' ';
    }
    return text;
  }

  bool time(const std::string& command) {
    if (command == "start") {
      timing_start(next().c_str());
    } else if (command == "stop") {
      timing_stop(next().c_str());
    } else if (command == "advance") {
      now_ns += static_cast<std::int64_t>(next<double>() * 1e9);
    } else if (command == "cpu_reading_ns") {
      cpu_reading_ns = next<std::int64_t>();
    } else if (command == "reset") {
      record::start_over();
    } else if (command == "read") {
      record::capture(record::Purpose::result);
    } else if (command == "await_energy") {
      const auto wanted = next<std::int64_t>();
      while (record::capture(record::Purpose::snapshot).info()[Fact::energy] < wanted)
        pause_briefly();
    } else if (command == "print_stack") {
      timing_print_stack();
    } else if (command == "trace_as_qe") {
      record::set_trace_form(record::TraceForm::qe);
      record::set_trace_max_depth(next<int>());
    } else {
      return false;
    }
    return true;
  }

  bool use_gpu(const std::string& command) {
    if (command != "cuda" && !command.starts_with("gpu_")) return false;
    const std::string name = command == "gpu_flush" ? "" : next();
    if (command == "gpu_flush") {
      timing_gpu_flush();
    } else if (command == "gpu_start") {
      timing_gpu_start(name.c_str(), stream());
    } else if (command == "gpu_stop") {
      timing_gpu_stop(name.c_str(), stream());
    } else if (command == "gpu_scope") {
      TIMING_GPU_SCOPE(name, stream());
      Script(block()).run();
    } else if (command == "gpu_clock") {
      record::start_gpu(name, nullptr, record::Reentry::ignore, record::Device::optional);
    } else if (command == "gpu_print") {
      const auto reading = record::read_gpu(record::intern(name)).value_or(record::GpuReading{-1});
      std::puts((std::to_string(reading.ns) + " ns in " + std::to_string(reading.calls)).c_str());
    } else {
      void* tell = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "stand_in_command");
      void* on = stream();
      reinterpret_cast<void (*)(const char*, void*, double)>(tell)(
          name.c_str(), on, name == "work" ? next<double>() : 0);
    }
    return true;
  }

  [[gnu::noinline]] static void run_deeper(std::size_t bytes, const std::string& text) {
    kept = alloca(bytes);
    Script(text).run();
    kept = nullptr;
  }

  bool nest(const std::string& command) {
    if (command == "repeat" || command == "rank") {
      const int number = next<int>();
      const std::string text = block();
      const int times = command == "repeat" ? number : record::place().rank == number;
      for (int done = 0; done < times; ++done) Script(text).run();
    } else if (command == "threads") {
      std::vector<std::jthread> threads(next<int>());
      const std::string text = block();
      for (std::jthread& thread : threads) thread = std::jthread([text] { Script(text).run(); });
    } else if (command == "deeper") {
      const auto bytes = next<std::size_t>();
      run_deeper(bytes, block());
    } else if (command == "fork") {
      const std::string text = block();
      std::fflush(stdout);
      if (fork() == 0) {
        Script(text).run();
        std::exit(0);
      }
      int status = 0;
      if (wait(&status) < 0 || status != 0) std::abort();
    } else {
      return false;
    }
    return true;
  }

  bool act(const std::string& command) {
    if (command == "write") {
      const std::string file = next();
      std::ofstream(file + ".new") << next() << '\n';
      std::filesystem::rename(file + ".new", file);
    } else if (command == "await") {
      for (const std::string file = next(); !std::filesystem::exists(file);) pause_briefly();
    } else if (command == "touch_megabytes") {
      const std::size_t bytes = next<std::size_t>() << 20U;
      munmap(mmap(nullptr, bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0),
             bytes);
    } else if (command == "allocate") {
      kept = std::malloc(next<std::size_t>());
    } else if (command == "free") {
      std::free(kept);
    } else if (command == "exit_in_clock") {
      exit_in_clock = true;
    } else if (command == "die") {
      std::raise(SIGKILL);
    } else {
      return false;
    }
    return true;
  }

  std::istringstream words_;
};

}  // namespace

int main(int argc, char** argv) try {
  const auto read_now = [] {
    if (exit_in_clock.exchange(false)) std::exit(0);  // As a signal handler might.
    return now_ns.load();
  };
  if (std::getenv("REAL_CLOCK") == nullptr)
    timing_set_clock(read_now, [] { return now_ns += cpu_reading_ns; });
#ifdef WITH_MPI
  MPI_Init(&argc, &argv);
#endif
  Script(argv[argc - 1]).run();
#ifdef WITH_MPI
  MPI_Finalize();
#endif
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
