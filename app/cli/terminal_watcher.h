// Shows a command's progress on standard error, and turns Ctrl+C into a clean cancel.
#pragma once

#include <csignal>
#include <ostream>
#include <thread>

#include "app/cli/forecast.h"

namespace escapade {

/// Create it before any other thread, so that those inherit its blocking of the signals.
class TerminalWatcher {
 public:
  explicit TerminalWatcher(std::ostream& errors);
  TerminalWatcher(const TerminalWatcher&) = delete;
  TerminalWatcher& operator=(const TerminalWatcher&) = delete;
  ~TerminalWatcher();

  [[nodiscard]] Watcher watcher();

 private:
  void show(double done);

  std::ostream& errors_;
  bool is_terminal_;
  Stopwatch clock_;
  Forecast forecast_;
  Seconds shown_at_{};
  sigset_t signals_{};
  sigset_t earlier_mask_{};
  std::stop_source cancel_;
  std::jthread listener_;
};

}  // namespace escapade
