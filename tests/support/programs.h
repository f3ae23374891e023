// Runs the built program and the tools around it.
#pragma once

#include <thread>

#include "render/platform/watcher.h"
#include "tests/support/system.h"

namespace escapade::testing {

struct Outcome {
  int status;
  std::string text;
};

inline Outcome run_program(const std::vector<std::string>& words, Process::Keep keep = Process::Keep::errors) {
  Process process(words, keep);
  const int status = process.wait();
  return {status, process.kept_text()};
}

inline bool is_installed(const std::string& name) { return run_program({"which", name}).status == 0; }

/// Waits for something that another process or thread will do. The time allowed only keeps a failure from hanging.
inline bool eventually(const std::function<bool()>& condition) {
  for (const Stopwatch clock; clock.elapsed() < Seconds(40); std::this_thread::sleep_for(Seconds(0.01))) {
    if (condition()) return true;
  }
  return false;
}

}  // namespace escapade::testing
