// Colour in linear light, and the tables through which it is looked up and encoded.
#pragma once

#include "render/math/numbers/complex.h"

namespace escapade {

/// Linear light. `weight` counts the samples in a sum, and is the opacity of a layer's colour.
struct alignas(16) Light {
  float red;
  float green;
  float blue;
  float weight;
};

ESCAPADE_HD Light operator*(Light a, float factor) {
  return {a.red * factor, a.green * factor, a.blue * factor, a.weight};
}

/// `b` filters `a`, which keeps its weight.
ESCAPADE_HD Light operator*(Light a, Light b) { return {a.red * b.red, a.green * b.green, a.blue * b.blue, a.weight}; }

/// a + share b, with the weight of `a`.
ESCAPADE_HD Light plus(Light a, Light b, float share) {
  return {mul_add(b.red, share, a.red), mul_add(b.green, share, a.green), mul_add(b.blue, share, a.blue), a.weight};
}

ESCAPADE_HD Light mix(Light a, Light b, float t) {
  return {mul_add(b.red - a.red, t, a.red), mul_add(b.green - a.green, t, a.green), mul_add(b.blue - a.blue, t, a.blue),
          mul_add(b.weight - a.weight, t, a.weight)};
}

ESCAPADE_HD float luminance(Light light) { return 0.2126F * light.red + 0.7152F * light.green + 0.0722F * light.blue; }

/// From 0 at 0 to 1 at 1, and level at both.
ESCAPADE_HD float eased_share(float share) {
  const float t = clamped(share, 0, 1);
  return t * t * (3 - 2 * t);
}

/// What is left after the whole turns: from 0 up to but not including 1.
ESCAPADE_HD float within_turn(float turns) { return clamped(turns - floorf(turns), 0, 0.9999999F); }

// NOLINTBEGIN(*-avoid-c-arrays): device code cannot index a std::array.

/// The sRGB transfer function, in backend memory.
struct Transfer {
  static constexpr int steps = 1024;

  float encoded[steps + 2];  ///< By the square root of linear light.
  float linear[steps + 2];
  float of_byte[256];

  /// Both take and give values from 0 to 1.
  [[nodiscard]] ESCAPADE_HD float encode(float value) const { return look_up(encoded, sqrtf(clamped(value, 0, 1))); }
  [[nodiscard]] ESCAPADE_HD float decode(float value) const { return look_up(linear, clamped(value, 0, 1)); }

 private:
  ESCAPADE_HD static float look_up(const float* table, float share) {
    const float place = share * steps;
    const auto entry = static_cast<int>(place);
    return mul_add(table[entry + 1] - table[entry], place - static_cast<float>(entry), table[entry]);
  }
};

/// One cycle of a palette, in backend memory.
struct Gradient {
  static constexpr int steps = 2048;

  Light colours[steps + 1];
  Light sums[steps + 1];  ///< The integral of the colours from 0.
  Light dark;             ///< The mean of its darker part.

  [[nodiscard]] ESCAPADE_HD Light at(float turns) const { return look_up(colours, within_turn(turns)); }

  /// The mean over `width` turns. That of the whole cycle would be grey, so wide stretches fade to a dark tone.
  [[nodiscard]] ESCAPADE_HD Light around(float turns, float width) const {
    if (!(width > 4.0F / steps)) return at(turns);
    const float span = lesser(width, 1.0F);
    const float first = within_turn(turns - span / 2);
    const Light low = look_up(sums, first);
    const Light high = look_up(sums, within_turn(first + span));
    const float laps = floorf(first + span);
    const auto mean = [&](float Light::* part) ESCAPADE_INLINED {
      return greater(quick_quotient(mul_add(laps, sums[steps].*part, high.*part - low.*part), span), 0.0F);
    };
    return mix({mean(&Light::red), mean(&Light::green), mean(&Light::blue), mean(&Light::weight)}, dark,
               eased_share(width - 0.4F));
  }

 private:
  ESCAPADE_HD static Light look_up(const Light* table, float share) {
    const float place = share * steps;
    const auto entry = static_cast<int>(place);
    return mix(table[entry], table[entry + 1], place - static_cast<float>(entry));
  }
};

// NOLINTEND(*-avoid-c-arrays)

/// A look's image, in backend memory: sRGB and opacity in four bytes a texel, top row first.
struct Texels {
  const std::uint32_t* words = nullptr;
  int width = 0;
  int height = 0;

  /// `place` is from 0 to 1, right and down, and wraps round.
  [[nodiscard]] ESCAPADE_HD Light at(const Transfer& transfer, Complex<float> place) const {
    const float x = mul_add(within_turn(place.re), static_cast<float>(width), 0.5F);
    const float y = mul_add(within_turn(place.im), static_cast<float>(height), 0.5F);
    Light sum{};
    ESCAPADE_NO_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int column = static_cast<int>(x) - (corner & 1);
      const int row = static_cast<int>(y) - (corner >> 1);
      const std::uint32_t word = words[(row + height) % height * width + (column + width) % width];
      const auto byte = [word](int index) { return static_cast<float>(word >> (8 * index) & 255U) / 255; };
      const float share =
          byte(3) * (1 - fabsf(x - static_cast<float>(column + 1))) * (1 - fabsf(y - static_cast<float>(row + 1)));
      sum = {mul_add(byte(0), share, sum.red), mul_add(byte(1), share, sum.green), mul_add(byte(2), share, sum.blue),
             sum.weight + share};
    }
    const Light mean = sum * (1 / greater(sum.weight, 1e-6F));
    return {transfer.decode(mean.red), transfer.decode(mean.green), transfer.decode(mean.blue), sum.weight};
  }
};

}  // namespace escapade
