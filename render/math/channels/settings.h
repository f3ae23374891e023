// What a walker needs to know to follow its channels.
#pragma once

#include "render/math/channels/channels.h"

namespace escapade {

/// The inner loop is compiled for each of these, so that it asks no question at each step. The last serves any
/// channels, and the others are quicker for the usual ones.
enum class ChannelLoop : std::uint8_t { none, derivative, usual_stripes, usual_trap, general };

inline ChannelLoop loop_for(const Channels& channels) {
  const Patterns& patterns = channels.patterns;
  if (patterns.empty()) return channels.has_derivative ? ChannelLoop::derivative : ChannelLoop::none;
  if (channels.has_derivative || channels.fills(Plane::second_pattern)) return ChannelLoop::general;
  if (patterns.slots[0] == Pattern::stripes()) return ChannelLoop::usual_stripes;
  return patterns.slots[0] == Pattern::trap() ? ChannelLoop::usual_trap : ChannelLoop::general;
}

ESCAPADE_HD constexpr bool follows_derivative(ChannelLoop loop) {
  return loop == ChannelLoop::derivative || loop == ChannelLoop::general;
}
ESCAPADE_HD constexpr bool follows_pattern(ChannelLoop loop) { return loop > ChannelLoop::derivative; }

/// The general step is too long to be copied many times.
ESCAPADE_HD constexpr bool is_unrolled(ChannelLoop loop) { return loop != ChannelLoop::general; }

/// From 0 to 1.
ESCAPADE_HD float turns_of(Complex<float> z) {
  const float turns = 0.15915494F * atan2f(z.im, z.re);
  return turns < 0 ? lesser(turns + 1, 0.99999994F) : turns;
}

ESCAPADE_HD void put_end(Wide<float> z, PlaneValues& values) {
  const Complex<float> end = narrowed(Wide<float>{z.mantissa, lesser(z.exponent, 60)});
  values[Plane::end_re] = end.re;
  values[Plane::end_im] = end.im;
}

struct ChannelSettings {
  ChannelLoop loop;
  /// The view is 2^(view_exponent + view_octaves) high. A float alone would be too coarse at the greatest depths.
  std::int32_t view_exponent;
  float view_octaves;
  float log2_bailout_norm;
  float rotation;    ///< Radians.
  float handedness;  ///< -1 in a mirrored view, else 1.
  Complex<float> stretch_axis{1, 0};
  float stretch = 1;  ///< The factor along that axis.
  float log2_degree = 1;
  bool has_phase = false;
  bool has_cycle = false;
  bool has_end = false;
  Patterns patterns;

  /// The |z|^2 at which z^2 + c would have escaped with the same smooth count. A float holds that at any power.
  [[nodiscard]] ESCAPADE_HD float quadratic_norm(Wide<float> z) const {
    return exp2f(lesser(log2_bailout_norm * exp2f(overshoot(log2_abs(z))), 126.0F));
  }

  /// From 0 just past the bailout to 1 a whole step past it.
  [[nodiscard]] ESCAPADE_HD float overshoot(float log2_z) const {
    return quick_log2(2 * log2_z / log2_bailout_norm) / log2_degree;
  }

  /// Writes the distance and the direction of a surface that falls along `downhill` in the plane, and meets the edge
  /// after 2^log2_fall / |downhill|.
  ESCAPADE_HD void put_slope(Wide<float> downhill, float log2_fall, PlaneValues& values) const {
    downhill.mantissa = stretched(downhill.mantissa);
    downhill.exponent += view_exponent;
    values[Plane::distance] = log2_fall - (log2_abs(downhill) + view_octaves);
    values[Plane::direction] = (atan2f(downhill.mantissa.im, downhill.mantissa.re) - rotation) * handedness;
  }

  [[nodiscard]] ESCAPADE_HD Complex<float> stretched(Complex<float> v) const {
    const Complex<float> along = v * conjugate(stretch_axis);
    return Complex<float>{along.re * stretch, along.im / stretch} * stretch_axis;
  }
};

}  // namespace escapade
