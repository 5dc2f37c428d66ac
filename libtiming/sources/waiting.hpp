// How sources avoid waiting for ever.
#pragma once

#include <functional>
#include <mutex>

namespace timing::record {

/// A forked child has none of its parent's threads, devices or file locks, and may have inherited a
/// locked mutex. Sources that depend on these do nothing there.
bool in_forked_child();

/// Asks again until `done` says yes, and returns false if it has not after `seconds`.
bool poll_for(double seconds, const std::function<bool()>& done);

/// Does not own the lock if it stays taken for two seconds: a signal handler that calls exit() may
/// have interrupted its holder for good.
std::unique_lock<std::mutex> lock_unless_stuck(std::mutex& mutex);

}  // namespace timing::record
