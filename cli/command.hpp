// How a command of timing-summary describes itself. Each command is one file:
//
//   void describe(Arguments& arguments) {
//     auto& output = arguments.option<std::string>("-o,--output", "Where to write");
//     auto& input = arguments.input("FILE");
//     arguments.action([&] { return save(*input.open(), output); });
//   }
//   const Command command{"save", "Save a result", "timing-summary save a.h5 -o b.h5", describe};
//
// Only arguments.cpp includes CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::cli {

/// Paths on the command line that name runs, with the options for reading them.
class Input {
 public:
  virtual ~Input() = default;
  /// All the paths as one run. Notes on the reading go to stderr.
  virtual std::unique_ptr<Result> open() const = 0;
  /// One path as a run of its own.
  virtual std::unique_ptr<Result> open(const std::string& path) const = 0;
  virtual const std::vector<std::string>& paths() const = 0;
};

/// The values that these calls return live until the command ends, and are set before its action.
class Arguments {
 public:
  virtual ~Arguments() = default;

  /// T is std::string, int, double, std::optional<int> or std::vector<std::string>. A name without
  /// dashes is positional.
  template <class T>
  const T& option(const std::string& names, const std::string& help, T initial = {});
  template <class T>
  const T& required(const std::string& names, const std::string& help);
  const bool& flag(const std::string& names, const std::string& help);
  /// The first choice is the default.
  const std::string& choice(const std::string& names, const std::string& help,
                            const std::vector<std::string>& choices);
  /// One or more positional paths.
  const Input& input(const std::string& name, const std::string& help = {});

  /// Returns the exit status. An exception becomes one line on stderr, and status 2.
  void action(std::function<int()> run);
};

/// Defining one at namespace scope adds the command.
struct Command {
  Command(const char* name, const char* summary, const char* examples,
          void (*describe)(Arguments&));
};

}  // namespace timing::cli
