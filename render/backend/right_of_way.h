// Lets exports and thumbnails yield to the live view, with which they share a device.
#pragma once

#include <algorithm>
#include <atomic>
#include <thread>

#include "render/platform/watcher.h"

namespace escapade {

/// Any thread may use it.
class RightOfWay {
 public:
  /// The live view has work now, and will probably have more in its next frame.
  void claim(Seconds now) { claimed_until_ = now + claim_length; }

  struct Turn {
    Seconds wait;
    Seconds slice;
  };

  /// For background work that would like to run for `slice`. It is slowed, but never stopped.
  [[nodiscard]] Turn turn(Seconds now, Seconds slice) const {
    if (now >= claimed_until_.load()) return {{}, slice};
    return {yielding_wait, std::min(slice, yielding_slice)};
  }

  /// Sleeps if need be, and says for how long the caller may then run.
  [[nodiscard]] Seconds wait_for_turn(Seconds slice) const {
    const Turn given = turn(steady_time(), slice);
    std::this_thread::sleep_for(given.wait);
    return given.slice;
  }

 private:
  static constexpr Seconds claim_length{0.1};
  static constexpr Seconds yielding_wait{0.014};
  static constexpr Seconds yielding_slice{0.002};

  std::atomic<Seconds> claimed_until_{};
};

}  // namespace escapade
