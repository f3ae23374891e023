// One figure for how far a picture has got, which never runs backwards.
#pragma once

#include "render/engine/live/status.h"

namespace escapade {

class Progress {
 public:
  /// A rising limit sends a picture back to an earlier stage. The figure then waits for it.
  void follow(const Request& request, const RenderStatus& status) {
    if (std::exchange(request_, request) != request) share_ = 0;
    const auto between = [&status](double from, double to) { return std::lerp(from, to, status.progress); };
    switch (status.stage) {
      case Stage::reference: share_ = std::max(share_, between(0, 0.4)); break;
      case Stage::sampling: share_ = std::max(share_, between(0.4, 0.8)); break;
      case Stage::resting: share_ = std::max(share_, 0.8); break;
      case Stage::smoothing: share_ = std::max(share_, between(0.8, 0.99)); break;
      default: break;
    }
  }

  [[nodiscard]] double share() const { return share_; }

 private:
  Request request_;
  double share_ = 0;
};

}  // namespace escapade
