#include <iostream>

#include "app/cli/commands.h"
#include "app/explorer/explorer.h"
#include "app/window_command.h"
#include "render/platform/signals.h"

int main(int count, char** words) {
  escapade::survive_oversized_files();
  const auto open_window = [](const escapade::Arguments& arguments) {
    escapade::Explorer(escapade::launch_from(arguments),
                       {.say = [](const std::string& line) { std::cerr << "escapade: " << line << '\n'; }})
        .run();
  };
  return escapade::run_command_line({words + 1, words + count},
                                    {std::cout, std::cerr, escapade::make_cuda_backend, open_window});
}
