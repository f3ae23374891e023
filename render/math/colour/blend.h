// How a layer's colour is combined with what lies beneath it.
#pragma once

#include "render/math/colour/light.h"

namespace escapade {

/// Most are those of W3C Compositing and Blending, on encoded values, so that mid grey is neutral. The last three
/// exchange parts in OKLab.
enum class BlendMode : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  soft_light,
  hard_light,
  darken,
  lighten,
  add,
  difference,
  average,
  hue,
  colour,
  luminance,
};

ESCAPADE_HD float hard_light(float beneath, float own) {
  return own <= 0.5F ? 2 * beneath * own : 1 - 2 * (1 - beneath) * (1 - own);
}

ESCAPADE_HD float soft_light(float b, float own) {
  const float lifted = b > 0.25F ? quick_root(b) : ((16 * b - 12) * b + 4) * b;
  return mul_add(2 * own - 1, own <= 0.5F ? b * (1 - b) : lifted - b, b);
}

/// One encoded channel.
ESCAPADE_HD float blended(BlendMode mode, float beneath, float own) {
  switch (mode) {
    case BlendMode::multiply: return beneath * own;
    case BlendMode::screen: return beneath + own - beneath * own;
    case BlendMode::overlay: return hard_light(own, beneath);  // NOLINT(*-suspicious-call-argument): by definition.
    case BlendMode::soft_light: return soft_light(beneath, own);
    case BlendMode::hard_light: return hard_light(beneath, own);
    case BlendMode::darken: return lesser(beneath, own);
    case BlendMode::lighten: return greater(beneath, own);
    case BlendMode::add: return beneath + own;
    case BlendMode::difference: return fabsf(beneath - own);
    default: return (beneath + own) / 2;
  }
}

/// The colour space of Björn Ottosson, in which equal steps look equal.
struct Oklab {
  float lightness;
  Complex<float> chroma;

  ESCAPADE_HD static Oklab of(Light c) {
    const float l = cbrtf(0.4122214708F * c.red + 0.5363325363F * c.green + 0.0514459929F * c.blue);
    const float m = cbrtf(0.2119034982F * c.red + 0.6806995451F * c.green + 0.1073969566F * c.blue);
    const float s = cbrtf(0.0883024619F * c.red + 0.2817188376F * c.green + 0.6299787005F * c.blue);
    return {0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
            {1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
             0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s}};
  }

  /// Cut to the colours that a screen has.
  [[nodiscard]] ESCAPADE_HD Light light() const {
    const auto cube = [](float root) { return root * root * root; };
    const float l = cube(lightness + 0.3963377774F * chroma.re + 0.2158037573F * chroma.im);
    const float m = cube(lightness - 0.1055613458F * chroma.re - 0.0638541728F * chroma.im);
    const float s = cube(lightness - 0.0894841775F * chroma.re - 1.2914855480F * chroma.im);
    return {clamped(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s, 0, 1),
            clamped(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s, 0, 1),
            clamped(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s, 0, 1), 1};
  }
};

/// At full opacity.
ESCAPADE_HD Light blended(const Transfer& transfer, BlendMode mode, Light beneath, Light own) {
  if (mode == BlendMode::normal) return own;
  if (mode < BlendMode::hue) {
    const auto channel = [&](float low, float high) ESCAPADE_INLINED {
      return transfer.decode(blended(mode, transfer.encode(low), transfer.encode(high)));
    };
    return {channel(beneath.red, own.red), channel(beneath.green, own.green), channel(beneath.blue, own.blue), 1};
  }
  const Oklab low = Oklab::of(beneath);
  const Oklab high = Oklab::of(own);
  Oklab both = mode == BlendMode::luminance ? Oklab{high.lightness, low.chroma} : Oklab{low.lightness, high.chroma};
  if (mode == BlendMode::hue)
    both.chroma = scaled(high.chroma, quick_root(norm(low.chroma) / (norm(high.chroma) + 1e-6F)));
  // Black has no room for a colour.
  both.chroma = scaled(both.chroma, lesser(1.0F, 0.45F * both.lightness / (quick_root(norm(both.chroma)) + 1e-6F)));
  return both.light();
}

}  // namespace escapade
