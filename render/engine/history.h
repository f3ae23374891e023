// The last picture painted, kept so that it can be reprojected while a new view is computed.
#pragma once

#include "render/engine/backend.h"
#include "render/engine/picture_map.h"

namespace escapade {

class History {
 public:
  explicit History(Backend& backend) : backend_(backend) {}

  /// The samples are about to change, so the last picture painted becomes the backdrop.
  void retire();
  /// The backdrop is of another formula or look: still better than nothing, but worse than any sample.
  void distrust() { distrusted_ = true; }

  [[nodiscard]] Backdrop backdrop(const Frame& frame) const;
  /// Where to keep a copy of the picture about to be painted.
  ScreenPixel* record(const Frame& frame);

 private:
  struct Picture {
    Memory pixels;
    std::optional<Frame> frame;
  };

  Backend& backend_;
  Picture latest_;
  Picture backdrop_;
  bool distrusted_ = false;
};

}  // namespace escapade
