#include <iostream>

#include "app/cli/commands.h"
#include "app/explorer/explorer.h"
#include "app/window_command.h"
#include "render/platform/program.h"

namespace escapade {
namespace {

void open_window(const Arguments& arguments) {
  const bool has_no_terminal = close_own_terminal();
  try {
    Explorer(launch_from(arguments),
             {.say = [](const std::string& line) { std::cerr << "escapade: " << line << '\n'; }})
        .run();
  } catch (const std::exception& error) {
    if (has_no_terminal) show_failure(explain(error));
    throw;
  }
}

}  // namespace
}  // namespace escapade

int main(int count, char** words) {
  return escapade::run_command_line(escapade::start_program(count, words),
                                    {std::cout, std::cerr, escapade::make_cuda_backend, escapade::open_window});
}
