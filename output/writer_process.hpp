#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "libtiming/record/private_api.hpp"
#include "output/channel.hpp"
#include "output/destination.hpp"
#include "writers/files/descriptor.hpp"

namespace timing::output {

/// A run of timing-writer. Nothing fails before finish(), so that a protocol among ranks can go on.
class TIMING_PRIVATE WriterProcess {
 public:
  enum class Input { messages, parts };

  explicit WriterProcess(const Destination& destination, Input input = Input::messages);
  WriterProcess(const WriterProcess&) = delete;
  WriterProcess& operator=(const WriterProcess&) = delete;
  ~WriterProcess();

  struct Answer {
    std::filesystem::path file;
    std::vector<std::string> findings;
  };

  /// Ranks come in ascending order.
  void send(Kind kind, std::string_view bytes);
  /// Throws Error if no file was written.
  Answer finish();

 private:
  Descriptor socket_;
  pid_t process_ = 0;
  std::string failure_;
};

}  // namespace timing::output
