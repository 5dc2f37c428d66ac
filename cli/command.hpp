// How a command of timing-summary describes itself. Each command is one file:
//
//   void describe(Arguments& arguments) {
//     auto& output = arguments.option<std::string>("-o,--output", "Where to write");
//     auto& input = arguments.input("FILE");
//     arguments.action([&] { return save(*input.open(), output); });
//   }
//   const Command command{"save", "Save a result", "timing-summary save a.h5 -o b.h5", describe};
//
// The parser, the help, the man page and the completion are all made from these descriptions.
// Only parse.cpp includes CLI11, which is slow to compile.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::cli {

/// Paths on the command line that name runs, with the options for reading them.
class Input {
 public:
  Input(const std::vector<std::string>& paths, const std::optional<int>& run)
      : paths_(paths), run_(run) {}

  /// All the paths as one run. Notes on the reading go to stderr.
  std::unique_ptr<Result> open() const { return open(paths_); }
  /// One path as a run of its own.
  std::unique_ptr<Result> open(const std::string& path) const { return open(std::vector{path}); }
  std::unique_ptr<Result> open(const std::vector<std::string>& paths) const;
  const std::vector<std::string>& paths() const { return paths_; }
  /// Throws Error if writing to `output` would destroy one of the paths.
  void refuse_as_output(const std::string& output) const;

 private:
  const std::vector<std::string>& paths_;
  const std::optional<int>& run_;
};

/// An option, a flag or a positional argument, and its value.
struct Parameter {
  using Value = std::variant<bool, std::string, int, double, std::optional<int>,
                             std::optional<double>, std::vector<std::string>>;

  std::string names;  ///< Such as "-o,--output".
  std::string help;
  Value value;
  bool required = false;
  std::vector<std::string> choices{};

  bool positional() const { return !names.starts_with('-'); }
  bool flag() const { return std::holds_alternative<bool>(value); }
  std::vector<std::string> spellings() const;
  /// What stands for the value in help: "N", "OUTPUT", "min|mean|max"; empty for a flag.
  std::string placeholder() const;
};

/// The values that these calls return live until the command ends, and are set before its action.
class Arguments {
 public:
  Arguments() = default;
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;

  /// T is one of the types of Parameter::Value. A name without dashes is positional. All that
  /// follows "--" goes unchanged to the positional argument that is a vector.
  template <class T>
  const T& option(const std::string& names, const std::string& help, T initial = {}) {
    return std::get<T>(parameters_.emplace_back(Parameter{names, help, std::move(initial)}).value);
  }
  template <class T>
  const T& required(const std::string& names, const std::string& help) {
    const T& value = option<T>(names, help);
    parameters_.back().required = true;
    return value;
  }
  const bool& flag(const std::string& names, const std::string& help);
  /// The first choice is the default. If it is empty, it stands for "not given".
  const std::string& choice(const std::string& names, const std::string& help,
                            const std::vector<std::string>& choices);
  /// One or more positional paths.
  const Input& input(const std::string& name, const std::string& help = {});

  /// Returns the exit status. An exception becomes one line on stderr, and status 2.
  void action(std::function<int()> run) { action_ = std::move(run); }

  std::deque<Parameter>& parameters() { return parameters_; }
  int act() const { return action_(); }

 private:
  std::deque<Parameter> parameters_;
  std::deque<Input> inputs_;
  const std::optional<int>* run_ = nullptr;
  std::function<int()> action_;
};

/// Defining one at namespace scope adds the command.
struct Command {
  /// The command with an empty name runs when none is named. `with_examples` has one a line.
  Command(const char* with_name, const char* with_summary, const char* with_examples,
          void (*with_describe)(Arguments&));

  const char* name;
  const char* summary;
  const char* examples;
  void (*describe)(Arguments&);
};

/// In order of name.
const std::vector<const Command*>& commands();

}  // namespace timing::cli
