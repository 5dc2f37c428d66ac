#include "cli/help.hpp"

#include <fmt/format.h>

#include <utility>

#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

constexpr std::size_t help_column = 26;
constexpr std::size_t help_width = 100;

std::string entry(const std::string& term, const std::string& meaning) {
  std::string out;
  std::string line = "  " + term + " ";
  const auto next_line = [&] { out += std::exchange(line, {}) + '\n'; };
  if (line.size() >= help_column) {
    line.pop_back();
    next_line();
  }
  for (const std::string& word : text::split(meaning, ' ')) {
    if (line.size() > help_column && line.size() + word.size() >= help_width) next_line();
    line = fmt::format("{} {}", text::pad_right(line, help_column - 1), word);
  }
  return out + line + '\n';
}

}  // namespace

std::string usage(const Command& command, Arguments& arguments) {
  std::string line = *command.name == '\0'
                         ? "timing-summary [OPTIONS]"
                         : fmt::format("timing-summary {} [OPTIONS]", command.name);
  for (const Parameter& parameter : arguments.parameters()) {
    if (parameter.positional()) {
      line +=
          parameter.required ? " " + parameter.placeholder() : " [" + parameter.placeholder() + "]";
    } else if (parameter.required) {
      line += " " + parameter.spellings().front() + " " + parameter.placeholder();
    }
  }
  return line;
}

std::string signature(const Parameter& parameter) {
  if (parameter.positional()) return parameter.placeholder();
  return text::join(parameter.spellings(), ", ") + (parameter.flag() ? "" : " ") +
         parameter.placeholder();
}

std::string explanation(const Parameter& parameter) {
  std::string initial;
  if (const auto* word = std::get_if<std::string>(&parameter.value)) initial = *word;
  if (const auto* whole = std::get_if<int>(&parameter.value); whole != nullptr && *whole != 0) {
    initial = std::to_string(*whole);
  }
  if (const auto* real = std::get_if<double>(&parameter.value); real != nullptr && *real != 0) {
    initial = fmt::format("{}", *real);
  }
  return initial.empty() ? parameter.help
                         : fmt::format("{} (default: {})", parameter.help, initial);
}

std::string help(const Command& command) {
  Arguments arguments;
  command.describe(arguments);
  const bool top = *command.name == '\0';
  std::string out = fmt::format("{}\n\nUsage: {}\n", command.summary, usage(command, arguments));
  if (top) out += "       timing-summary COMMAND ...\n";
  out += '\n';
  for (const Parameter& parameter : arguments.parameters()) {
    out += entry(signature(parameter), explanation(parameter));
  }
  out += entry("-h, --help", "Print this help");
  if (top) {
    out += entry("--version", "Print the version");
    out += "\nCommands, each with its own --help:\n";
    for (const Command* other : commands()) {
      if (other != &command) out += entry(other->name, other->summary);
    }
  }
  out += "\nExamples:\n";
  for (const std::string& example : text::split(command.examples, '\n')) {
    if (!example.empty()) out += "  " + example + '\n';
  }
  return out;
}

}  // namespace timing::cli
