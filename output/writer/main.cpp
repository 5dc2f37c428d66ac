// timing-writer: a job starts this program to finish its merge and write its result, so that
// neither HDF5 nor the statistics are in the host. Its standard input is a socket to the job
// (output/channel.hpp).
//
//   timing-writer PROTOCOL PATH keep|replace        takes the timings as messages
//   timing-writer PROTOCOL PATH keep|replace RUN    reads that run's parts instead
#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <deque>

#include "libtiming/profile/encoding.hpp"
#include "output/channel.hpp"
#include "writers/files/atomic_file.hpp"
#include "writers/hdf5/hdf5.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/snapshot/snapshot.hpp"
#include "writers/text/findings.hpp"

using namespace timing;
using output::Kind;

namespace {

/// The timings that a job sends.
class Received {
 public:
  /// Reads as far as the statistics need.
  explicit Received(const Descriptor& job) : job_(job) {
    Reduction reduction;
    for (advance(); next_.kind == Kind::rank || next_.kind == Kind::partial; advance()) {
      if (next_.kind == Kind::rank) {
        reduction.add(counted_.emplace_back(decode<RankProfile>(next_.bytes)));
      } else {
        reduction.add(decode<PartialProfile>(next_.bytes));
      }
    }
    profile_ = std::move(reduction).finish();
    if (profile_.rank_info.empty()) throw Error("no rank could send its timings");
  }

  const Profile& profile() const { return profile_; }

  std::optional<RankProfile> next_rank() {
    std::optional<RankProfile> rank;
    if (!counted_.empty()) {
      rank = std::move(counted_.front());
      counted_.pop_front();
    }
    for (; !rank && next_.kind == Kind::rows; advance()) {
      rank = decode<RankProfile>(next_.bytes);
      if (profile_.find_rank(rank->info().rank) == nullptr) rank.reset();  // Its merge failed.
    }
    return rank;
  }

 private:
  void advance() {
    auto message = output::receive_message(job_);
    if (!message) throw Error("the job ended before it had sent its timings");
    next_ = std::move(*message);
  }

  const Descriptor& job_;
  output::Message next_{};
  std::deque<RankProfile> counted_;
  Profile profile_;
};

/// They would be half of a large write. The job has asked malloc for huge pages.
void spare_page_faults() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
  // The heap's start is not aligned for them, so it is left untouched.
  [[maybe_unused]] static void* const volatile skipped = std::malloc(4 << 20);
}

[[noreturn]] void answer(const Descriptor& job, Kind kind, std::string_view text) {
  // The job waits for this process to end, so nothing is freed first.
  std::_Exit(output::send_message(job, kind, text) ? 0 : 1);
}

}  // namespace

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  if ((count != 4 && count != 5) || std::string_view(arguments[1]) != output::protocol) {
    std::fputs(
        "timing-writer is started by its own release of libtiming. Relink a static program, "
        "or use timing-summary.\n",
        stderr);
    return 2;
  }
  std::signal(SIGXFSZ, SIG_IGN);
  spare_page_faults();
  const Descriptor job(STDIN_FILENO);
  const std::filesystem::path path = arguments[2];
  const Existing existing =
      std::string_view(arguments[3]) == "keep" ? Existing::keep : Existing::replace;
  const auto write = [&](const Profile& profile, const RankStream& ranks) {
    const auto written = write_atomically(path, existing, [&](const std::filesystem::path& file) {
      hdf5::write(file, profile, ranks);
    });
    for (const std::string& sentence : text::problem_findings(profile)) {
      output::send_message(job, Kind::finding, sentence);
    }
    answer(job, Kind::written, written.string());
  };
  try {
    if (count == 4) {
      Received received(job);
      write(received.profile(), [&] { return received.next_rank(); });
    } else {
      const auto folder = snapshot::parts_folder(path);
      const auto parts = snapshot::open_run(folder, arguments[4]);
      if (!parts->profile().complete()) {
        throw Error(fmt::format("not all ranks in {} have finished", folder.string()));
      }
      write(parts->profile(), parts->rank_stream());
    }
  } catch (const std::exception& error) {
    answer(job, Kind::failed, error.what());
  }
}
