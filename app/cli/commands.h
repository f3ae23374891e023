// The commands that need no display.
#pragma once

#include <ostream>

#include "app/cli/arguments.h"
#include "render/backend/backend.h"

namespace escapade {

/// What a command touches besides files, so that tests can stand in for it.
struct Console {
  std::ostream& output;
  std::ostream& errors;
  BackendFactory make_cuda;
  std::function<void(const Arguments&)> open_window;
};

/// Runs a command line, without the program's name. Gives the exit status: 0, 2 for bad input, or 1.
int run_command_line(const std::vector<std::string>& words, const Console& console);

}  // namespace escapade
