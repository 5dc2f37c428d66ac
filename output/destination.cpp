#include "output/destination.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <ctime>

#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/clock.hpp"
#include "output/launcher.hpp"

namespace timing::output {
namespace {

namespace fs = std::filesystem;

fs::path current_folder() {
  std::error_code ignored;
  return fs::current_path(ignored);
}

struct Start {
  fs::path folder = current_folder();
  std::int64_t time_ns = clock::calendar_ns();
};

const Start& start() {
  static const Start& instance = *new Start;
  return instance;
}

[[gnu::constructor]] void note_start() { start(); }

/// `wanted` may be empty or a folder, and then gets `name`.
Destination resolve(const fs::path& base, const fs::path& wanted, const std::string& name,
                    std::string run) {
  std::error_code ignored;
  const fs::path path = base / wanted;
  if (!path.has_filename() || fs::is_directory(path, ignored)) {
    return {path / (name + ".timing.h5"), Existing::keep, std::move(run)};
  }
  return {path, Existing::replace, std::move(run)};
}

Destination named_after_process(const fs::path& base, const fs::path& wanted) {
  const std::time_t seconds = start().time_ns / 1'000'000'000;
  std::tm parts{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%Y%m%d-%H%M%S", localtime_r(&seconds, &parts));
  const std::string run = fmt::format("{}-{}", time.data(), getpid());
  return resolve(base, wanted, fmt::format("{:.100}.{}", program_invocation_short_name, run),
                 fmt::format("{}-{:09}", run, start().time_ns % 1'000'000'000));
}

}  // namespace

Destination own_destination() {
  Destination own = named_after_process(start().folder, record::text_setting("TIMING_OUTPUT"));
  // The launcher's other processes, which write results of their own, have the same setting.
  if (record::place_from_launcher().ranks > record::place().ranks) own.existing = Existing::keep;
  return own;
}

Destination job_destination() {
  const std::string run = "job-" + launcher().job;
  return resolve(start().folder, record::text_setting("TIMING_OUTPUT"), run, run);
}

Destination given_destination(const fs::path& path) {
  return named_after_process(current_folder(), path);
}

}  // namespace timing::output
