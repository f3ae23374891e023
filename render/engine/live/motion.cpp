#include "render/engine/live/motion.h"

#include <algorithm>
#include <utility>

namespace escapade {
namespace {

/// In one frame. Past this, a sample is too coarse or out of view before a second frame could add to it.
constexpr double headlong_octaves = 0.5;
/// Steps of a zoom further apart than this are not one movement.
constexpr Seconds longest_step{0.25};

/// The place that a zoom keeps still, or the centre if that is out of view or as good as the centre.
ScreenOffset fixed_point(const PictureMap<double>& map, Size size) {
  const Complex<double> centre = middle(size);
  const Complex<double> pixels = scaled(map(centre.re, centre.im) - centre, 1 / (1 - map.scale()));
  const bool is_in_view = std::abs(pixels.re) <= 0.5 * size.width && std::abs(pixels.im) <= 0.5 * size.height;
  return is_in_view && norm(pixels) > 1e-4 ? scaled(conjugate(pixels), 1.0 / size.height) : ScreenOffset{};
}

}  // namespace

void MotionTracker::view_moved(const PictureMap<double>& to_before, Size screen, Seconds now) {
  const double octaves = -std::log2(to_before.scale());
  const std::optional<Seconds> before = std::exchange(zoomed_in_at_, octaves > 0 ? std::optional(now) : std::nullopt);
  if (std::abs(octaves) > headlong_octaves) {
    replaced();
  } else {
    begin(Motion::drifting, to_before);
  }
  if (before && octaves > 1e-6 && std::isfinite(octaves) && now - *before < longest_step)
    heading_ = {octaves / std::max(now - *before, Seconds(0.004)).count(), fixed_point(to_before, screen)};
}

Outlook MotionTracker::outlook(Size screen) const {
  // If the movement goes on, the next view lies on this one as this one does on the last.
  const PixelBox now = box_of(screen);
  const PixelBox next = image_of(now, to_before_);
  const auto ahead = [&](int frames, double most_share) {
    const auto margin = [&](int step, int side) {
      return std::clamp(frames * step, 0, static_cast<int>(most_share * side));
    };
    return PixelBox{-margin(-next.left, screen.width), -margin(-next.top, screen.height),
                    now.right + margin(next.right - now.right, screen.width),
                    now.bottom + margin(next.bottom - now.bottom, screen.height)};
  };
  return {.soon = ahead(3, 0.06), .later = ahead(10, 0.15)};
}

}  // namespace escapade
