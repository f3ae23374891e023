#include "render/platform/signals.h"

#include <cstdio>
#include <mutex>
#include <optional>

#include "render/platform/windows/api.h"

namespace escapade {
namespace {

/// Windows gives a handler no way to carry state of its own.
struct Listener {
  std::mutex mutex;
  std::optional<std::stop_source> interrupted;

  static Listener& of_process() {
    static Listener listener;
    return listener;
  }

  /// False if nothing is listening any more.
  bool interrupt() {
    const std::scoped_lock lock(mutex);
    if (interrupted) interrupted->request_stop();
    return interrupted.has_value();
  }
};

/// On a thread of its own.
BOOL WINAPI answer(DWORD /*event*/) {
  Listener::of_process().interrupt();
  // Whatever the work is stuck in, it is ended after this long.
  Sleep(800);
  if (!Listener::of_process().interrupt()) return TRUE;
  std::fputs("escapade: cancelled\n", stderr);
  std::fflush(stderr);
  return TerminateProcess(GetCurrentProcess(), 1);
}

}  // namespace

struct InterruptListener::Listening {};

InterruptListener::InterruptListener() {
  const std::scoped_lock lock(Listener::of_process().mutex);
  Listener::of_process().interrupted = interrupted_;
  SetConsoleCtrlHandler(answer, TRUE);
}

InterruptListener::~InterruptListener() {
  SetConsoleCtrlHandler(answer, FALSE);
  const std::scoped_lock lock(Listener::of_process().mutex);
  Listener::of_process().interrupted.reset();
}

}  // namespace escapade
