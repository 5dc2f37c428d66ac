// timing-writer: a job starts this program to write its result, so that HDF5 is never loaded into
// the host. Its standard input is a socket to the job (output/channel.hpp).
//
//   timing-writer PATH keep|replace        takes a Profile, each RankProfile, and an empty message
//   timing-writer PATH keep|replace RUN    reads that run's parts instead
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "libtiming/profile/encoding.hpp"
#include "output/channel.hpp"
#include "writers/files/atomic_file.hpp"
#include "writers/hdf5/hdf5.hpp"
#include "writers/snapshot/part_file.hpp"
#include "writers/snapshot/snapshot.hpp"

using namespace timing;

namespace {

std::string next_message(const Descriptor& job) {
  auto message = output::receive_message(job);
  if (!message) throw Error("the job ended before it had sent its timings");
  return std::move(*message);
}

void write_messages(const Descriptor& job, const std::filesystem::path& file) {
  const auto profile = decode<Profile>(next_message(job));
  hdf5::write(file, profile, [&]() -> std::optional<RankProfile> {
    const std::string bytes = next_message(job);
    if (bytes.empty()) return std::nullopt;
    return decode<RankProfile>(bytes);
  });
}

void write_parts(const std::filesystem::path& result, const char* run,
                 const std::filesystem::path& file) {
  const auto parts = snapshot::open_run(snapshot::parts_folder(result), run);
  if (!parts->profile().complete()) throw Error("not all ranks have finished");
  hdf5::write(file, parts->profile(), parts->rank_stream());
}

}  // namespace

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  if (count != 3 && count != 4) {
    std::fputs("timing-writer is started by libtiming. Use timing-summary.\n", stderr);
    return 2;
  }
  std::signal(SIGXFSZ, SIG_IGN);
  // Page faults are half of a large write, so freed memory is kept for the next table.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  const Descriptor job(STDIN_FILENO);
  const std::filesystem::path path = arguments[1];
  const Existing existing =
      std::string_view(arguments[2]) == "keep" ? Existing::keep : Existing::replace;
  std::string answer;
  try {
    const auto written = write_atomically(path, existing, [&](const std::filesystem::path& file) {
      count == 4 ? write_parts(path, arguments[3], file) : write_messages(job, file);
    });
    answer = output::answer_written + written.string();
  } catch (const std::exception& error) {
    answer = output::answer_failed + std::string(error.what());
  }
  return output::send_message(job, answer) ? 0 : 1;
}
