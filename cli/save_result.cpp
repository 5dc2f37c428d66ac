#include "cli/save_result.hpp"

#include <fmt/format.h>

#include "writers/hdf5/hdf5.hpp"

namespace timing::cli {

namespace fs = std::filesystem;

void check_output(const std::string& output, const Input& input) {
  input.refuse_as_output(output);
  std::error_code error;
  if (fs::is_regular_file(output, error) && !fs::is_empty(output, error) &&
      !hdf5::is_hdf5(output)) {
    throw Error(fmt::format("cannot write {}: it exists and is not a result file", output));
  }
}

fs::path save_result(const Result& result, const fs::path& path, Existing existing) {
  return write_atomically(path, existing, [&](const fs::path& temporary) {
    hdf5::write(temporary, result.profile(), result.rank_stream());
  });
}

}  // namespace timing::cli
