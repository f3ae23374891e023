#include "tests/support/system.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "render/io/text/text.h"
#include "tests/support/programs.h"

namespace escapade::testing {

std::string program_path(const std::string& name) {
  return std::filesystem::canonical("/proc/self/exe").replace_filename(name);
}

double resident_mebibytes() {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double processor_seconds() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread is running yet.
VirtualDisplay::VirtualDisplay() {
  const char* const given = std::getenv("ESCAPADE_TEST_DISPLAY");
  if (given == nullptr) {
    server_ = std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                                 "1280x800x24", "-nolisten", "tcp", "-noreset"},
                                        Process::Keep::output);
    if (!eventually([this] { return server_->kept_text().ends_with('\n'); }))
      throw std::runtime_error("Xvfb did not start");
  }
  setenv("DISPLAY", given != nullptr ? given : (":" + std::string(trim(server_->kept_text()))).c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace escapade::testing
