#include "libtiming/record/background.hpp"

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

#include "libtiming/record/run.hpp"

namespace timing::record {
namespace {

constinit std::atomic<int> background_threads = 0;

}  // namespace

void run_in_background(const char* name, std::function<void()> work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  try {
    std::thread([name, work = std::move(work)] {
      pthread_setname_np(pthread_self(), name);
      ++background_threads;
      try {
        work();
      } catch (const std::exception& error) {
        note_problem(problem::source_missing, name, error.what());
      }
      --background_threads;
    }).detach();
  } catch (const std::exception& error) {
    note_problem(problem::source_missing, name, error.what());
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

bool host_is_running() {
  // A main thread that has ended stays as a zombie, and is still counted.
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("State:") && !line.starts_with("State:\tZ")) return true;
    if (line.starts_with("Threads:")) return std::atoi(line.c_str() + 8) > background_threads + 1;
  }
  return true;
}

}  // namespace timing::record
