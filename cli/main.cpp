#include <exception>
#include <new>

#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "cli/terminal.hpp"

namespace timing::cli {
namespace {

int answer(const std::string& text) {
  print(text);
  return 0;
}

int run(std::vector<std::string> words) {
  const std::string first = words.empty() ? "" : words.front();
  if (first == "--version") return answer("timing-summary " TIMING_SUMMARY_VERSION "\n");
  if (first == "--man-page") return answer(man_page());
  if (first == "--bash-completion") return answer(bash_completion());

  const Command* chosen = commands().front();
  for (const Command* command : commands()) {
    if (first.empty() || first != command->name) continue;
    chosen = command;
    words.erase(words.begin());
  }
  Arguments arguments;
  chosen->describe(arguments);
  return parse(arguments, std::move(words)) ? arguments.act() : answer(help(*chosen));
}

}  // namespace
}  // namespace timing::cli

int main(int count, char** words) {
  try {
    return timing::cli::run({words + 1, words + count});
  } catch (const std::bad_alloc&) {
    timing::cli::tell("out of memory");
  } catch (const std::exception& error) {
    timing::cli::tell(error.what());
  }
  return 2;
}
