#include "render/platform/program.h"

#include <csignal>
#include <iostream>

namespace escapade {

std::vector<std::string> start_program(int count, char** words) {
  // A file that outgrows its limit then fails like any other write, instead of ending the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return {words + 1, words + count};
}

bool close_own_terminal() { return false; }

void show_failure(const std::string& message) { std::cerr << message << '\n'; }

void prepare_desktop() {}

const char* hybrid_graphics_hint() {
  return "on a laptop with two GPUs, try starting with __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia";
}

const char* ffmpeg_hint() { return "install the package ffmpeg"; }

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return local;
}

}  // namespace escapade
