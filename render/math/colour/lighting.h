// What follows a look's layers: lamps on the slopes round the set, and then exposure, contrast and saturation.
#pragma once

#include "render/math/colour/light.h"

namespace escapade {

constexpr int most_lamps = 4;

/// Right, up, and towards the viewer.
struct Bearing {
  Complex<float> along;
  float out;

  [[nodiscard]] ESCAPADE_HD float facing(Bearing other) const {
    return greater(mul_add(along.re, other.along.re, mul_add(along.im, other.along.im, out * other.out)), 0.0F);
  }
};

struct LampMap {
  Light light;
  Bearing towards;
  Bearing halfway;  ///< Between that and the viewer.
};

struct LightingMap {
  LampMap lamps[most_lamps];  // NOLINT(*-avoid-c-arrays): device code cannot index a std::array.
  int lamp_count;
  float strength;  ///< 0 leaves the colour as it is.
  float ambient;
  float softness;
  float gloss;
  float shine;
  float metal;
  float steepness;      ///< The tangent of the slope at the edge of the set.
  float inverse_reach;  ///< Of the distance at which that has halved.

  /// The ground falls along `direction`. `distance` is in view heights, and `share` scales the slope.
  [[nodiscard]] ESCAPADE_HD Light lit(Light surface, float direction, float distance, float share) const {
    const float tangent = quick_quotient(share * steepness, mul_add(distance, inverse_reach, 1.0F));
    const float out = quick_quotient(1, quick_root(mul_add(tangent, tangent, 1.0F)));
    const Bearing normal{scaled(Complex<float>{cosf(direction), sinf(direction)}, tangent * out), out};
    const Light mirror = mix({1, 1, 1, 1}, surface, metal);
    Light sum = surface * ambient;
    ESCAPADE_NO_UNROLL
    for (int i = 0; i < lamp_count; ++i) {
      const LampMap& lamp = lamps[i];
      const float facing = normal.facing(lamp.towards);
      sum = plus(sum, surface * lamp.light, 1.15F * facing * mul_add(1 - facing, softness, facing));
      sum = plus(sum, mirror * lamp.light, gloss * exp2f(shine * quick_log2(normal.facing(lamp.halfway) + 1e-6F)));
    }
    return mix(surface, sum, strength);
  }
};

struct FinishMap {
  bool is_neutral;
  float gain;
  float contrast;
  float saturation;
  float shoulder;  ///< The share of the range, at its top, in which bright colours are eased in.

  ESCAPADE_HD Light operator()(Light light) const {
    if (is_neutral) return light;
    constexpr float mid_grey = 0.18F;
    const float grey = luminance(light);
    light = mix({grey, grey, grey, light.weight}, light, saturation);
    light = {greater(light.red, 0.0F), greater(light.green, 0.0F), greater(light.blue, 0.0F), light.weight};
    light = light * (gain * exp2f((contrast - 1) * quick_log2(gain * grey / mid_grey + 1e-6F)));
    // On the largest channel, which keeps the hue.
    const float top = greater(light.red, greater(light.green, light.blue));
    const float over = top - (1 - shoulder);
    if (shoulder == 0 || over <= 0) return light;
    return light * ((1 - shoulder * expf(-over / shoulder)) / top);
  }
};

}  // namespace escapade
