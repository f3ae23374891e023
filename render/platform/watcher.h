// How long work reports progress, is cancelled and is timed.
#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>
#include <stop_token>

namespace escapade {

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

inline void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

using Seconds = std::chrono::duration<double>;

/// Since some fixed moment.
inline Seconds steady_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Watcher {
  std::stop_token stop;
  std::function<void(double)> on_progress;

  /// Reports the share done, from 0 to 1. Throws Cancelled if the work should end.
  void report(double done) const {
    throw_if_cancelled(stop);
    if (on_progress) on_progress(done);
  }

  /// For a step that takes from `from` to `to` of the whole. It must not outlive this watcher.
  [[nodiscard]] Watcher part(double from, double to) const {
    return {stop, [this, from, to](double done) { report(from + done * (to - from)); }};
  }
};

}  // namespace escapade
