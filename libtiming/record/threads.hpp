// Which tree each thread records in.
#pragma once

#include <vector>

#include "libtiming/record/private_api.hpp"
#include "libtiming/record/tree.hpp"

namespace timing::record {

/// The calling thread's tree, if the hot path may use it. It may not before the thread's first
/// region, nor with listeners, another clock than the counter, or timing switched off.
TIMING_PRIVATE extern __thread Tree* hot_tree [[gnu::tls_model("initial-exec")]];

/// The calling thread's tree, made on first use. Null if timing is switched off.
TIMING_PRIVATE Tree* this_tree();
/// Null also if the thread has timed nothing.
TIMING_PRIVATE Tree* this_tree_if_any();

/// Sets hot_tree after a call off the hot path.
void update_hot_tree();

/// The trees of all threads that have timed something, ended ones too, in order of first use.
TIMING_PRIVATE std::vector<const Tree*> all_trees();

/// A tree for the calling thread that is no part of the result. It lives as long as the process.
TIMING_PRIVATE Tree& make_tree_apart();
/// Has the calling thread record in one of its trees from now on. Regions that are open in the
/// previous one go on running. Timing must not be switched off.
TIMING_PRIVATE void use_tree(Tree& tree);
/// Takes all that was recorded so far out of the result, on every thread, with the regions that are
/// open.
TIMING_PRIVATE void start_over();

/// Starts the sources, unless that has been done.
void ensure_sources();

}  // namespace timing::record
