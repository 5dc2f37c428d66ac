// Saves this rank's state beside the result, from a thread that makes no MPI call and takes no
// signal. No call here waits for the file system for more than two seconds, except the last two.
#pragma once

#include "libtiming/record/private_api.hpp"
#include "libtiming/record/run.hpp"
#include "output/destination.hpp"

namespace timing::output {

/// The result that a rank will be part of, and its place in that.
struct Membership {
  Destination destination;
  record::Place place;
};

/// Until join() is called: this process alone, or the job that its launcher names.
Membership membership();
TIMING_PRIVATE void join(Membership membership);

/// Does nothing the second time.
TIMING_PRIVATE void start_snapshots();
TIMING_PRIVATE void stop_snapshots();
/// Removes the snapshots of all ranks, once the result is safe.
TIMING_PRIVATE void remove_snapshots(const Destination& destination);

/// Stops the snapshots and saves the rank's last state in their place. Throws Error.
void save_final(const RankProfile& rank);
/// The same if it can be done, because the result could not be written.
TIMING_PRIVATE void save_instead(const RankProfile& rank);

}  // namespace timing::output
