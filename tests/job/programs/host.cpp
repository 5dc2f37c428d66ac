// Hosts that do awkward things, chosen by the first argument. Each ends with status 3 if all is
// well.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <timing/testing.h>
#include <unistd.h>
#include <timing/timing.hpp>

#include <atomic>
#include <clocale>
#include <csignal>
#include <locale>
#include <map>
#include <random>
#include <thread>

#include "libtiming/record/run.hpp"
#include "writers/snapshot/snapshot.hpp"

namespace {

using namespace std::chrono_literals;

constexpr int fine = 3;
std::atomic<bool> file_system_stalls = false;
std::atomic<bool> has_stalled = false;
thread_local std::int64_t thread_ns = 0;

bool wanted(std::string_view name) {
  const char* chosen = std::getenv("STATIC_HOST");
  return chosen != nullptr && chosen == name;
}

struct TimesItsOwnLife {
  TimesItsOwnLife() {
    if (wanted("statics")) TIMING_SCOPE("constructor");
  }
  ~TimesItsOwnLife() {
    if (wanted("statics")) TIMING_SCOPE("destructor");
  }
} lives;

long peak_kilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

/// Eight threads, whose clocks each run at a speed of their own, and one that leaves a region open.
int threads() {
  const auto read_clock = [] { return thread_ns; };
  timing_set_clock(read_clock, read_clock);
  TIMING_SCOPE("step");
  std::vector<std::thread> all;
  for (int thread = 1; thread <= 8; ++thread) {
    all.emplace_back([thread] {
      for (int call = 0; call < 1000; ++call) {
        TIMING_SCOPE("kernel");
        thread_ns += thread * 1'000'000L;
      }
    });
  }
  for (std::thread& thread : all) thread.join();
  std::thread([] { timing_start("forgotten"), thread_ns += 5; }).join();
  thread_ns += 9'000'000'000;
  return fine;
}

int openmp() {
  TIMING_SCOPE("step");
#pragma omp parallel for num_threads(4) schedule(static)
  for (int call = 0; call < 4000; ++call) {
    TIMING_SCOPE("kernel");
  }
  return fine;
}

int many_threads() {
  for (int thread = 0; thread < 4200; ++thread) std::thread([] { TIMING_SCOPE("task"); }).join();
  return fine;
}

void nested_calls(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    TIMING_SCOPE("outer");
    timing_start("by name");
    timing_start("a name that is longer than sixteen bytes");
    timing_start("outer");
    timing_stop("outer");
    timing_stop("by name");
    timing_stop("a name that is longer than sixteen bytes");
  }
}

/// Once its paths are known, a thread can time while another holds the library's lock.
int many_calls() {
  nested_calls(1000);
  const long before = peak_kilobytes();
  for (int call = 0; call < 10'000'000; ++call) {
    TIMING_SCOPE("hot");
  }
  const auto lock = timing::record::lock_run();
  nested_calls(99'000);
  return peak_kilobytes() - before < 2000 ? fine : 1;
}

int many_names() {
  TIMING_SCOPE("main");
  long halfway = 0;
  for (int step = 0; step < 1'000'000; ++step) {
    const std::string name = "step " + std::to_string(step);
    timing::start(name);
    timing::stop(name);
    if (step == 200'000) halfway = peak_kilobytes();
  }
  return peak_kilobytes() - halfway < 2000 ? fine : 1;
}

int forks() {
  TIMING_SCOPE("parent");
  std::thread([] {
    for (int name = 0;; ++name) timing_register(std::to_string(name % 100).c_str());
  }).detach();
  for (int child = 0; child < 20; ++child) {
    if (fork() == 0) {
      TIMING_SCOPE("child");
      std::exit(0);
    }
    int status = 1;
    if (wait(&status) < 0 || status != 0) return 1;
  }
  return fine;
}

int throws() {
  for (int round = 0; round < 5; ++round) {
    try {
      TIMING_SCOPE("throws");
      throw std::runtime_error("on purpose");
    } catch (const std::runtime_error&) {
      TIMING_SCOPE("handler");
    }
  }
  return fine;
}

int exits_while_threads_time() {
  static std::atomic<int> running = 0;
  for (int thread = 0; thread < 3; ++thread) {
    std::thread([] {
      for (nested_calls(1), ++running;;) nested_calls(100);
    }).detach();
  }
  while (running < 3) std::this_thread::sleep_for(1ms);
  std::exit(fine);
}

/// As when a signal handler calls exit().
int exits_under_lock() {
  TIMING_SCOPE("main");
  const auto lock = timing::record::lock_run();
  std::exit(fine);
}

int main_thread_exits() {
  { TIMING_SCOPE("main"); }
  pthread_exit(nullptr);
}

int changes_locale_and_folder() {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\1"; }
  };
  std::locale::global(std::locale(std::locale::classic(), new Commas));
  std::setlocale(LC_ALL, "");
  if (mkdir("elsewhere", 0777) != 0 || chdir("elsewhere") != 0) return 1;
  const auto read_clock = [] { return thread_ns; };
  timing_set_clock(read_clock, read_clock);
  TIMING_SCOPE("main");
  thread_ns += 1'234'500'000'000;
  return fine;
}

/// The host's handlers stay, and a signal that it blocks is not taken by a thread of ours.
int handles_signals() {
  const auto handler = [](int) {};
  std::signal(SIGTERM, handler);
  std::signal(SIGCHLD, SIG_IGN);
  TIMING_SCOPE("main");
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  kill(getpid(), SIGUSR1);
  std::this_thread::sleep_for(50ms);
  int received = 0;
  sigwait(&signals, &received);
  return std::signal(SIGTERM, SIG_DFL) == +handler && std::signal(SIGINT, SIG_DFL) != +handler
             ? fine
             : 1;
}

int stalls() {
  file_system_stalls = true;
  TIMING_SCOPE("main");
  while (!has_stalled) std::this_thread::sleep_for(1ms);
  nested_calls(1000);
  return fine;
}

/// Times without a pause, with ever more names, and is killed soon after its first snapshot.
int gets_killed() {
  timing::record::set_place({std::atoi(std::getenv("RANK")), 2});
  std::thread([] {
    for (bool saved = false; !saved; std::this_thread::sleep_for(200us)) {
      try {
        const auto parts = timing::snapshot::open_if_unfinished(std::getenv("TIMING_OUTPUT"));
        const auto rank = parts ? parts->rank(timing::record::place().rank) : std::nullopt;
        saved = rank && !rank->open.empty();
      } catch (const timing::Error&) {
        // The first snapshot is being written.
      }
    }
    std::mt19937 random(std::atoi(std::getenv("SEED")) + timing::record::place().rank);
    std::this_thread::sleep_for(random() % 20'000 * 1us);
    kill(getpid(), SIGKILL);
  }).detach();
  TIMING_SCOPE("main");
  for (int step = 0;; ++step) {
    TIMING_SCOPE("step");
    TIMING_SCOPE("part " + std::to_string(step / 100 % 500));
  }
}

}  // namespace

#pragma GCC visibility push(default)
// These stand in for the C library's, and for an HDF5 of the host's own that must never be called.
extern "C" int mkdir(const char* path, mode_t mode) noexcept {
  while (file_system_stalls) {
    has_stalled = true;
    std::this_thread::sleep_for(1s);
  }
  return mkdirat(AT_FDCWD, path, mode);
}
extern "C" int H5open() { std::abort(); }
extern "C" int H5Fcreate() { std::abort(); }
#pragma GCC visibility pop

int main(int /*count*/, char** arguments) {  // NOLINT(bugprone-exception-escape)
  const std::map<std::string_view, int (*)()> hosts{
      {"nothing", [] { return fine; }},
      {"threads", threads},
      {"openmp", openmp},
      {"many_threads", many_threads},
      {"many_calls", many_calls},
      {"many_names", many_names},
      {"forks", forks},
      {"throws", throws},
      {"exits_while_threads_time", exits_while_threads_time},
      {"exits_under_lock", exits_under_lock},
      {"main_thread_exits", main_thread_exits},
      {"changes_locale_and_folder", changes_locale_and_folder},
      {"handles_signals", handles_signals},
      {"stalls", stalls},
      {"gets_killed", gets_killed},
  };
  return hosts.at(arguments[1])();
}
