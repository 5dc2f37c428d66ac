#include "cli/parse.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

using Words = std::vector<std::string>;

/// Decimal only: "--rank 010" is rank 10.
template <class Number>
Number number(const Parameter& parameter, const std::string& word) {
  Number value{};
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(static_cast<double>(value))) {
    throw Error(parameter.spellings().back() + " takes a " +
                (std::is_integral_v<Number> ? "whole " : "") + "number, not '" + word + "'");
  }
  return value;
}

struct Assign {
  const Parameter& parameter;
  const std::string& word;

  void operator()(bool& value) const { value = true; }
  void operator()(Words& value) const { value.push_back(word); }
  void operator()(std::string& value) const {
    const Words& choices = parameter.choices;
    if (!choices.empty() && std::find(choices.begin(), choices.end(), word) == choices.end()) {
      throw Error(parameter.spellings().back() + " takes one of " + text::join(choices, ", ") +
                  ", not '" + word + "'");
    }
    value = word;
  }
  template <class Number>
  void operator()(Number& value) const {
    value = number<Number>(parameter, word);
  }
  template <class Number>
  void operator()(std::optional<Number>& value) const {
    value = number<Number>(parameter, word);
  }
};

bool takes_many(const Parameter& parameter) {
  return std::holds_alternative<Words>(parameter.value);
}

void assign(Parameter& parameter, const Words& words) {
  if (words.empty() && parameter.required) {
    throw Error(parameter.spellings().back() + " is required; try --help");
  }
  for (const std::string& word : words) std::visit(Assign{parameter, word}, parameter.value);
}

/// A vector takes all the words but those that the positional arguments after it need.
void assign_positionals(const std::vector<Parameter*>& positionals, const Words& words) {
  auto next = words.begin();
  auto later = std::ssize(positionals);
  for (Parameter* parameter : positionals) {
    const auto left = words.end() - next;
    --later;
    const auto wanted = takes_many(*parameter) ? std::max<std::ptrdiff_t>(left - later, 1) : 1;
    const auto end = next + std::min(left, wanted);
    assign(*parameter, {next, end});
    next = end;
  }
  if (next != words.end()) throw Error("unexpected argument '" + *next + "'; try --help");
}

}  // namespace

bool parse(Arguments& arguments, Words words) {
  // Positional words bypass CLI11's vectors, which would split a word such as "[a,b]".
  const auto mark = std::find(words.begin(), words.end(), "--");
  const Words literal(mark == words.end() ? mark : mark + 1, words.end());
  words.erase(mark, words.end());

  CLI::App app;
  app.allow_extras();
  std::vector<Parameter*> positionals;
  for (Parameter& parameter : arguments.parameters()) {
    if (parameter.positional()) {
      positionals.push_back(&parameter);
    } else if (parameter.flag()) {
      app.add_flag(parameter.names)->disable_flag_override();
    } else {
      app.add_option(parameter.names)->take_all();
    }
  }
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + "; try --help");
  }

  Words rest = app.remaining();
  for (const std::string& word : rest) {
    if (word.size() > 1 && word[0] == '-') throw Error("unknown option " + word + "; try --help");
  }
  rest.insert(rest.end(), literal.begin(), literal.end());
  assign_positionals(positionals, rest);
  for (Parameter& parameter : arguments.parameters()) {
    if (parameter.positional()) continue;
    assign(parameter, app.get_option(parameter.spellings().back())->results());
  }
  return true;
}

}  // namespace timing::cli
