// What a walker needs to know to follow its channels.
#pragma once

#include "render/math/channels/channels.h"

namespace escapade {

/// The inner loop is compiled for each of these, so that it asks no question at each step. The last serves any
/// channels, and the others are quicker for the usual ones.
enum class ChannelLoop : std::uint8_t { none, derivative, usual_stripes, usual_trap, general };

inline ChannelLoop loop_for(const Channels& channels) {
  if (!channels.has_pattern) return channels.has_derivative ? ChannelLoop::derivative : ChannelLoop::none;
  if (channels.has_derivative) return ChannelLoop::general;
  if (channels.pattern == Pattern::stripes()) return ChannelLoop::usual_stripes;
  return channels.pattern == Pattern::trap() ? ChannelLoop::usual_trap : ChannelLoop::general;
}

ESCAPADE_HD constexpr bool follows_derivative(ChannelLoop loop) {
  return loop == ChannelLoop::derivative || loop == ChannelLoop::general;
}
ESCAPADE_HD constexpr bool follows_pattern(ChannelLoop loop) { return loop > ChannelLoop::derivative; }

struct ChannelSettings {
  ChannelLoop loop;
  float log2_view_height;
  float log2_bailout_norm;
  float rotation;    ///< Radians.
  float handedness;  ///< -1 in a mirrored view, else 1.
  Complex<float> stretch_axis{1, 0};
  float stretch = 1;  ///< The factor along that axis.
  float log2_degree = 1;
  Pattern pattern;

  /// The |z|^2 at which z^2 + c would have escaped with the same smooth count. A float holds that at any power.
  [[nodiscard]] ESCAPADE_HD float quadratic_norm(Wide<float> z) const {
    return exp2f(lesser(log2_bailout_norm * exp2f(overshoot(log2_abs(z))), 126.0F));
  }

  /// From 0 just past the bailout to 1 a whole step past it.
  [[nodiscard]] ESCAPADE_HD float overshoot(float log2_z) const {
    return quick_log2(2 * log2_z / log2_bailout_norm) / log2_degree;
  }

  [[nodiscard]] ESCAPADE_HD Complex<float> stretched(Complex<float> v) const {
    const Complex<float> along = v * conjugate(stretch_axis);
    return Complex<float>{along.re * stretch, along.im / stretch} * stretch_axis;
  }
};

}  // namespace escapade
