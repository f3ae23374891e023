#include "app/cli/terminal_watcher.h"

#include <unistd.h>

namespace escapade {

TerminalWatcher::TerminalWatcher(std::ostream& errors) : errors_(errors), is_terminal_(isatty(STDERR_FILENO) != 0) {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, &earlier_mask_);
  listener_ = std::jthread([this](const std::stop_token& stop) {
    int signal = 0;
    // A second signal is for work that does not answer the first.
    while (sigwait(&signals_, &signal) == 0 && !stop.stop_requested()) {
      if (!cancel_.request_stop()) _exit(1);
    }
  });
}

TerminalWatcher::~TerminalWatcher() {
  listener_.request_stop();
  pthread_kill(listener_.native_handle(), SIGINT);
  listener_.join();
  pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
  if (is_terminal_ && shown_at_.count() > 0) errors_ << "\r\x1b[K" << std::flush;
}

Watcher TerminalWatcher::watcher() {
  return {cancel_.get_token(), [this](double done) { show(done); }};
}

void TerminalWatcher::show(double done) {
  const Seconds now = clock_.elapsed();
  const std::string line = forecast_.describe(done, now);
  if (now - shown_at_ < Seconds(is_terminal_ ? 0.5 : 5)) return;
  shown_at_ = now;
  errors_ << (is_terminal_ ? "\r\x1b[K" + line : line + "\n") << std::flush;
}

}  // namespace escapade
