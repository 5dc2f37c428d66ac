// Threads of the library's own.
#pragma once

#include <functional>

namespace timing::record {

/// Runs `work` on a detached thread that takes none of the host's signals. If no thread can be
/// made, or `work` throws, that is noted as a problem.
void run_in_background(const char* name, std::function<void()> work);

/// False once only background threads are left, after main() has called pthread_exit(). They must
/// then end, or the process never would.
bool host_is_running();

}  // namespace timing::record
