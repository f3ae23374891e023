#include <csignal>
#include <iostream>

#include "app/cli/commands.h"
#include "app/explorer/explorer.h"

int main(int count, char** words) {
  // A file that outgrows its limit then fails like any other write.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto open_window = [](const escapade::Arguments& arguments) {
    escapade::Explorer(arguments, {.say = [](const std::string& line) { std::cerr << "escapade: " << line << '\n'; }})
        .run();
  };
  return escapade::run_command_line({words + 1, words + count},
                                    {std::cout, std::cerr, escapade::make_cuda_backend, open_window});
}
