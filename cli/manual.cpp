// The man page and the bash completion, which the build asks the program for.
#include <fmt/format.h>

#include "cli/help.hpp"
#include "writers/text/names.hpp"

namespace timing::cli {
namespace {

/// One line of text that roff prints as it is.
std::string roff(std::string_view line) {
  std::string out = "\\&";
  for (const char letter : line) {
    switch (letter) {
      case '\\':
        out += "\\e";
        break;
      case '-':
        out += "\\-";
        break;
      case '\'':
        out += "\\(aq";
        break;
      default:
        out += letter;
    }
  }
  return out + '\n';
}

std::string man_section(const Command& command, Arguments& arguments) {
  std::string out = *command.name == '\0' ? ".SH DESCRIPTION\n" : ".SS " + roff(command.name);
  out += roff(std::string(command.summary) + ".");
  for (const Parameter& parameter : arguments.parameters()) {
    out += ".TP\n.B " + roff(signature(parameter)) + roff(explanation(parameter));
  }
  out += ".PP\nExamples:\n.RS\n.nf\n";
  for (const std::string& example : text::split(command.examples, '\n')) {
    if (!example.empty()) out += roff(example);
  }
  return out + ".fi\n.RE\n" + (*command.name == '\0' ? ".SH COMMANDS\n" : "");
}

std::string completion_case(const Command& command) {
  Arguments arguments;
  command.describe(arguments);
  const bool top = *command.name == '\0';
  std::string options = top ? "--help --version" : "--help";
  std::string values;
  for (const Parameter& parameter : arguments.parameters()) {
    if (parameter.positional()) continue;
    options += " " + text::join(parameter.spellings(), " ");
    if (parameter.choices.empty()) continue;
    values +=
        fmt::format("      [[ $previous =~ ^({})$ ]] && words='{}'\n",
                    text::join(parameter.spellings(), "|"), text::join(parameter.choices, " "));
  }
  return fmt::format("    {})\n      options='{}'\n{}      ;;\n", top ? "*" : command.name, options,
                     values);
}

}  // namespace

std::string man_page() {
  std::string synopsis;
  std::string sections;
  for (const Command* command : commands()) {
    Arguments arguments;
    command->describe(arguments);
    synopsis += roff(usage(*command, arguments));
    sections += man_section(*command, arguments);
  }
  return fmt::format(R"(.TH TIMING\-SUMMARY 1 "" "libtiming {}"
.nh
.ad l
.SH NAME
timing\-summary \- show where the time of an MPI job went
.SH SYNOPSIS
.nf
{}.fi
{}.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set and not empty, there is no colour on a terminal either.
.SH EXIT STATUS
0 on success; 1 if a gate of diff failed; 2 for bad usage or unreadable input.
)",
                     TIMING_SUMMARY_VERSION, synopsis, sections);
}

std::string bash_completion() {
  std::vector<std::string> names;
  std::string cases;
  for (const Command* command : commands()) {
    if (*command->name == '\0') continue;
    names.emplace_back(command->name);
    cases += completion_case(*command);
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_timing_summary() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} options words=
  # Bash makes three words of --option=value.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}} in
{}{}  esac
  if [[ $current == -* ]]; then
    words=$options
  elif ((COMP_CWORD == 1)); then
    words='{}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if [[ $current != -* ]] && ((COMP_CWORD == 1)); then
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$current")
  fi
}}
complete -o default -o filenames -F _timing_summary timing-summary
)sh",
                     cases, completion_case(*commands().front()), text::join(names, " "));
}

}  // namespace timing::cli
