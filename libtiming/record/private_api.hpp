#pragma once

/// Exported for libtiming's own adapters and MPI library, under a symbol version that changes with
/// every release. Not for programs.
#define TIMING_PRIVATE __attribute__((visibility("default")))
