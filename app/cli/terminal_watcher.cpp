#include "app/cli/terminal_watcher.h"

#include "render/platform/system.h"

namespace escapade {

TerminalWatcher::TerminalWatcher(std::ostream& errors) : errors_(errors), is_terminal_(errors_go_to_terminal()) {}

TerminalWatcher::~TerminalWatcher() {
  if (is_terminal_ && shown_at_.count() > 0) errors_ << "\r\x1b[K" << std::flush;
}

Watcher TerminalWatcher::watcher() {
  return {interrupts_.stop_token(), [this](double done) { show(done); }};
}

void TerminalWatcher::show(double done) {
  const Seconds now = clock_.elapsed();
  const std::string line = forecast_.describe(done, now);
  if (now - shown_at_ < Seconds(is_terminal_ ? 0.5 : 5)) return;
  shown_at_ = now;
  errors_ << (is_terminal_ ? "\r\x1b[K" + line : line + "\n") << std::flush;
}

}  // namespace escapade
