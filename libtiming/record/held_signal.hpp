#pragma once

#include <pthread.h>

#include <csignal>
#include <ctime>

namespace timing::record {

/// Blocks a signal on this thread for a while, so that a write that fails cannot end the host.
class HeldSignal {
 public:
  explicit HeldSignal(int signal) {
    sigemptyset(&held_);
    sigaddset(&held_, signal);
    pthread_sigmask(SIG_BLOCK, &held_, &before_);
  }
  HeldSignal(const HeldSignal&) = delete;
  HeldSignal& operator=(const HeldSignal&) = delete;
  ~HeldSignal() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  /// Takes the signal, if it has come.
  void discard() const {
    const timespec at_once{};
    sigtimedwait(&held_, nullptr, &at_once);
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

}  // namespace timing::record
