// The texts that are made from the commands' descriptions of themselves.
#pragma once

#include <string>

#include "cli/command.hpp"

namespace timing::cli {

/// Such as "timing-summary html [OPTIONS] -o OUTPUT FILE...".
std::string usage(const Command& command, Arguments& arguments);
/// Such as "-o, --output OUTPUT".
std::string signature(const Parameter& parameter);
/// Its help, and its default if it has one. Call it before parsing.
std::string explanation(const Parameter& parameter);

/// For --help. That of the unnamed command lists the others.
std::string help(const Command& command);
std::string man_page();
std::string bash_completion();

}  // namespace timing::cli
