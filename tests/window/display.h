// A virtual X display for one test.
#pragma once

#include <cstdlib>

#include "render/io/text.h"
#include "tests/support/programs.h"

namespace escapade::testing {

/// Sets DISPLAY. With ESCAPADE_TEST_DISPLAY set, that display is used as it is: that is how the tests reach a GPU.
class VirtualDisplay {
 public:
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread is running yet.
  VirtualDisplay() {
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

 private:
  std::unique_ptr<Process> server_;
};

/// Sends real X events.
inline void xdotool(std::string_view command) {
  std::vector<std::string> line{"xdotool"};
  for (const std::string_view word : words(command)) line.emplace_back(word);
  const Outcome outcome = run_program(line);
  if (outcome.status != 0) throw std::runtime_error("xdotool " + std::string(command) + ": " + outcome.text);
}

}  // namespace escapade::testing
