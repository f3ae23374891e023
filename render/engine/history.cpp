#include "render/engine/history.h"

#include <algorithm>

namespace escapade {

void History::retire() {
  if (!latest_.frame) return;
  std::swap(latest_, backdrop_);
  latest_.frame.reset();
  distrusted_ = false;
}

Backdrop History::backdrop(const Frame& frame) const {
  if (!backdrop_.frame) return {};
  const Frame& old = *backdrop_.frame;
  Backdrop result{backdrop_.pixels.as<ScreenPixel>(), old.size.width, old.size.height, {}, 0};
  if (distrusted_) {
    // The new view shows the same structure at about the same place on screen, wherever it is in the plane.
    result.map = picture_map({{}, frame.size}, {{}, old.size});
    result.added_blur = 5 * blur_per_octave;
    return result;
  }
  result.map = picture_map(frame, old);
  if (whole_pixel_shift(old, frame)) return result;
  // Resampling blurs a little; enlarging blurs by its factor.
  const double enlargement = Scale(old.view, old.size).log2_pixel - Scale(frame.view, frame.size).log2_pixel;
  result.added_blur = 1 + static_cast<int>(std::lround(std::clamp(enlargement, 0.0, 32.0) * blur_per_octave));
  return result;
}

ScreenPixel* History::record(const Frame& frame) {
  backend_.fit(latest_.pixels, frame.size.area() * sizeof(ScreenPixel));
  latest_.frame = frame;
  return latest_.pixels.as<ScreenPixel>();
}

}  // namespace escapade
