#include "cli/command.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string_view>

#include "cli/open_input.hpp"
#include "cli/terminal.hpp"
#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

std::vector<const Command*>& registered() {
  static std::vector<const Command*> all;
  return all;
}

}  // namespace

std::unique_ptr<Result> Input::open(const std::vector<std::string>& paths) const {
  auto result = open_input(paths, run_);
  for (const std::string& note : result->notes) tell(note);
  return result;
}

void Input::refuse_as_output(const std::string& output) const {
  for (const std::string& path : paths_) {
    std::error_code ignored;
    if (std::filesystem::equivalent(path, output, ignored)) {
      throw Error("cannot write " + output + ": it is the input");
    }
  }
}

std::vector<std::string> Parameter::spellings() const { return text::split(names, ','); }

std::string Parameter::placeholder() const {
  if (flag()) return {};
  if (!choices.empty()) return text::join(choices, "|");
  if (positional()) {
    return std::holds_alternative<std::vector<std::string>>(value) ? names + "..." : names;
  }
  if (std::holds_alternative<int>(value) || std::holds_alternative<std::optional<int>>(value)) {
    return "N";
  }
  std::string word = spellings().back();
  word.erase(0, word.find_first_not_of('-'));
  for (char& letter : word) letter = static_cast<char>(std::toupper(letter));
  return word;
}

const bool& Arguments::flag(const std::string& names, const std::string& help) {
  return option<bool>(names, help);
}

const std::string& Arguments::choice(const std::string& names, const std::string& help,
                                     const std::vector<std::string>& choices) {
  const std::string& value = option<std::string>(names, help, choices.front());
  parameters_.back().choices.assign(choices.begin() + (value.empty() ? 1 : 0), choices.end());
  return value;
}

const Input& Arguments::input(const std::string& name, const std::string& help) {
  const auto& paths = required<std::vector<std::string>>(
      name, help.empty() ? "A result, an unfinished job, or a log of QE, CP2K or Dr.Hook" : help);
  if (run_ == nullptr) {
    run_ = &option<std::optional<int>>("--run", "Which of several runs in one log, from 1");
  }
  return inputs_.emplace_back(paths, *run_);
}

Command::Command(const char* with_name, const char* with_summary, const char* with_examples,
                 void (*with_describe)(Arguments&))
    : name(with_name), summary(with_summary), examples(with_examples), describe(with_describe) {
  auto& all = registered();
  const auto earlier = [&](const Command* other) { return std::string_view(other->name) < name; };
  all.insert(std::partition_point(all.begin(), all.end(), earlier), this);
}

const std::vector<const Command*>& commands() { return registered(); }

}  // namespace timing::cli
