// Blurs a video's frame along the motion of its view, as an open shutter would.
#pragma once

#include "render/engine/plan/frame.h"
#include "render/engine/sampling/colour_mapper.h"

namespace escapade {

struct Exposure {
  View before;  ///< Of the frame before,
  View now;
  View after;      ///< and of the one after.
  double shutter;  ///< The share of a frame's time for which it is open.
};

class MotionBlur {
 public:
  explicit MotionBlur(Backend& backend) : backend_(backend) {}

  /// Both are packed 8-bit RGB. The result is valid until the next call.
  std::span<const std::uint8_t> operator()(std::span<const std::uint8_t> sharp, Size size, const Exposure& exposure);

 private:
  Backend& backend_;
  Memory transfer_;
  Memory sharp_;
  Memory blurred_;
  Memory host_;
};

}  // namespace escapade
