// Runs jobs and reads what they leave.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/scratch.hpp"
#include "writers/hdf5/hdf5.hpp"
#include "writers/snapshot/snapshot.hpp"

namespace timing::test {

using Names = std::vector<std::string>;

/// A folder whose jobs write r.h5.
struct Job : Scratch {
  Outcome launch(const std::string& command, int status = 0) const {
    Outcome outcome = run("export TIMING_OUTPUT=r.h5; " + command);
    INFO(command, "\n", outcome.err);
    if (status != any_status) REQUIRE(outcome.status == status);
    REQUIRE(outcome.status != 124);
    return outcome;
  }

  std::unique_ptr<Result> open(const std::string& name = "r.h5") const {
    auto parts = snapshot::open_if_unfinished(*this / name);
    return parts ? std::move(parts) : hdf5::open(*this / name);
  }
  Profile profile(const std::string& name = "r.h5") const { return open(name)->profile(); }

  static constexpr int any_status = -1;
};

inline Summary summary(const Profile& profile, std::string_view name,
                       Metric metric = Metric::total) {
  return profile.timer_values.at(profile.find_timer(name).value(), metric);
}

/// "2: main/io" for each open region.
inline Names open_regions(const Profile& profile) {
  Names all;
  for (const OpenRegion& region : profile.open) {
    std::string text = std::to_string(region.rank) + ": ";
    for (const auto name : profile.names_along(region.path)) text.append(name) += '/';
    text.pop_back();
    all.push_back(text);
  }
  return all;
}

inline int messages(const Outcome& outcome) { return count(outcome.err, "libtiming: "); }

#ifdef TIMING_MPIEXEC
inline std::string on_ranks(int ranks, const std::string& script) {
  return mpiexec(ranks) + "job_script '" + script + "'";
}
#endif

}  // namespace timing::test
