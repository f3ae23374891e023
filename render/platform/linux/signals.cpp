#include "render/platform/signals.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

namespace escapade {

struct InterruptListener::Listening {
  sigset_t signals{};
  sigset_t earlier_mask{};
  std::jthread thread;
};

InterruptListener::InterruptListener() : listening_(std::make_unique<Listening>()) {
  sigset_t& signals = listening_->signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, &listening_->earlier_mask);
  listening_->thread = std::jthread([this, &signals](const std::stop_token& stop) {
    int signal = 0;
    if (sigwait(&signals, &signal) != 0 || stop.stop_requested()) return;
    interrupted_.request_stop();
    // Whatever the work is stuck in, it is ended by a second signal or after this long.
    constexpr timespec grace{0, 800'000'000};
    sigtimedwait(&signals, nullptr, &grace);
    if (stop.stop_requested()) return;
    std::fputs("escapade: cancelled\n", stderr);
    _exit(1);
  });
}

InterruptListener::~InterruptListener() {
  listening_->thread.request_stop();
  pthread_kill(listening_->thread.native_handle(), SIGINT);
  listening_->thread.join();
  pthread_sigmask(SIG_SETMASK, &listening_->earlier_mask, nullptr);
}

}  // namespace escapade
