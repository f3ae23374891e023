// Shows a command's progress on standard error, and turns Ctrl+C into a clean cancel.
#pragma once

#include <ostream>

#include "app/export/forecast.h"
#include "render/platform/signals.h"

namespace escapade {

/// Create it before any other thread, as an InterruptListener must be.
class TerminalWatcher {
 public:
  explicit TerminalWatcher(std::ostream& errors);
  TerminalWatcher(const TerminalWatcher&) = delete;
  TerminalWatcher& operator=(const TerminalWatcher&) = delete;
  ~TerminalWatcher();

  [[nodiscard]] Watcher watcher();

 private:
  void show(double done);
  std::string overwriting(const std::string& line);

  std::ostream& errors_;
  bool is_terminal_;
  Stopwatch clock_;
  Forecast forecast_;
  Seconds shown_at_{};
  std::size_t line_width_ = 0;  ///< Of the progress that stands on the terminal.
  InterruptListener interrupts_;
};

}  // namespace escapade
