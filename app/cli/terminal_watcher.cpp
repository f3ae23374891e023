#include "app/cli/terminal_watcher.h"

#include <fmt/format.h>

#include <utility>

#include "render/platform/system.h"

namespace escapade {

TerminalWatcher::TerminalWatcher(std::ostream& errors) : errors_(errors), is_terminal_(errors_go_to_terminal()) {}

TerminalWatcher::~TerminalWatcher() {
  if (line_width_ > 0) errors_ << overwriting("") << '\r' << std::flush;
}

Watcher TerminalWatcher::watcher() {
  return {interrupts_.stop_token(), [this](double done) { show(done); }};
}

/// With spaces, since not every console knows the code that erases a line.
std::string TerminalWatcher::overwriting(const std::string& line) {
  return fmt::format("\r{:<{}}", line, std::exchange(line_width_, line.size()));
}

void TerminalWatcher::show(double done) {
  const Seconds now = clock_.elapsed();
  const std::string line = forecast_.describe(done, now);
  if (now - shown_at_ < Seconds(is_terminal_ ? 0.5 : 5)) return;
  shown_at_ = now;
  errors_ << (is_terminal_ ? overwriting(line) : line + "\n") << std::flush;
}

}  // namespace escapade
