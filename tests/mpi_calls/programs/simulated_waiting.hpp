// Simulated time, in a library that wraps MPI calls as another tool would.
#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
std::int64_t simulated_ns();
void pass_seconds(int seconds);
#pragma GCC visibility pop
