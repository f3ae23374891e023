#include <csignal>
#include <iostream>

#include "app/cli/commands.h"
#include "cuda/gpu.h"

int main(int count, char** words) {
  // A file that outgrows its limit then fails like any other write.
  std::signal(SIGXFSZ, SIG_IGN);
  return escapade::run_command_line({words + 1, words + count}, {std::cout, std::cerr, escapade::make_cuda_backend, nullptr});
}
