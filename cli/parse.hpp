#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace timing::cli {

/// Sets the values of `arguments` from the words after the command's name. Returns false if they
/// ask for help instead. Throws Error for bad usage.
bool parse(Arguments& arguments, std::vector<std::string> words);

}  // namespace timing::cli
